"""The classic mode: the snake grows."""
