"""The course: puzzles, graded by the reasoning that they need."""
