"""The daily rounds, their calendar and their league."""
