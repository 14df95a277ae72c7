"""The X-ray, which draws a trace of the code that steers the enemies."""
