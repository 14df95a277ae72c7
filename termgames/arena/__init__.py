"""The arena: programs play on the same seeds, or against each other, for a table."""
