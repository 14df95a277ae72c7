"""Score tables, statistics and the player's past rounds."""
