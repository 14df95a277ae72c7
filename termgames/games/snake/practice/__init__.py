"""The practice mode: the snake cannot crash."""
