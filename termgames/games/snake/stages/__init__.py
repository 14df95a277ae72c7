"""The stages mode: the snake keeps its length, and the board closes in."""
