"""Bounds that both the options and the rules need."""

MAX_ATTEMPTS = 99
