"""The puzzle mode: one key is one step."""
