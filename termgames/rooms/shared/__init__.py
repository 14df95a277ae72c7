"""What both sides of a room know: its messages, its connections and its options."""
