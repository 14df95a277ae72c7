"""The editor of levels, puzzles and maps."""
