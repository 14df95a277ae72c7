"""Matches and watching, between the processes that share a data folder."""
