"""Snake, Mastermind and Corre Berg for any terminal."""

__version__ = "4.0.0"
