"""Styled characters and pixels on a grid, with no terminal in sight."""
