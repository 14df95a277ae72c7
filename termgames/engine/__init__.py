"""What a game provides, and what runs, records and replays it."""
