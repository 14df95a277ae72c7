"""The race mode, on which the tour is built."""
