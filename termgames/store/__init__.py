"""Everything that outlives a run, in one SQLite database."""
