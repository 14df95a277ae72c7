"""A round while it is played, when it ends, and in replay."""
