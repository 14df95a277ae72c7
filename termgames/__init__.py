"""Snake, Mastermind and Corre Berg for any terminal."""

__version__ = "2.0.0"
