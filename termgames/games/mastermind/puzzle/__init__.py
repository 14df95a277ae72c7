"""The puzzle mode: only one secret fits the given rows."""
