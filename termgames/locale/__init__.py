"""Translations. They are modules, which load much faster than data files."""
