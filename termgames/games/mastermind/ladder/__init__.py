"""The ladder mode: ever larger boards."""
