"""Rooms, matches and watching: between processes on a data folder, or between computers."""
