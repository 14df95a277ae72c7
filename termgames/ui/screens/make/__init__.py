"""Making levels, puzzles and maps."""
