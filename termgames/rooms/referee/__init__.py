"""A room's one authority, which runs in a process of its own."""
