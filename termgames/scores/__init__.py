"""Score tables, totals and the player's own rounds."""
