"""Judging the guesses of a finished round."""
