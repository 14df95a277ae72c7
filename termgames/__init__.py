"""Snake, Mastermind and Corre Berg for any terminal."""

__version__ = "5.0.0"
