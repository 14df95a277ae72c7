"""Codes and challenges: sending them, opening them, and comparing results."""
