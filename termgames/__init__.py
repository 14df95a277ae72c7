"""Snake, Mastermind and Corre Berg for any terminal."""

__version__ = "3.0.0"
