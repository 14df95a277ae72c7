"""Snake, Mastermind and Corre Berg for any terminal."""

__version__ = "1.0.0"
