"""The solo mode, on which the other guessing modes are built."""
