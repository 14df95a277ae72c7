"""Matches across terminals, and watching."""
