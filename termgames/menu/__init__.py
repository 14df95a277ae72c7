"""The menu, which joins all the features."""
