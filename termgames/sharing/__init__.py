"""Sharing levels and rounds as codes, and the challenges that come of it."""
