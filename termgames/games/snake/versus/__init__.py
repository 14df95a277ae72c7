"""The versus mode: a match of two to four snakes."""
