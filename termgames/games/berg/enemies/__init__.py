"""The algorithms that steer Bill and Bob."""
