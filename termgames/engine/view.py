"""The base of every game's view."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, TypeVar

from termgames.drawing.canvas import Canvas
from termgames.engine.game import Game

G = TypeVar("G", bound=Game)
KeyHints = Sequence[tuple[str, str]]  # (key, what it does), still to be translated


class View(ABC, Generic[G]):
    """Shows a game and turns keys into its actions. Owns cursors and toggles, never rules."""

    def __init__(self, game: G) -> None:
        self.game = game

    @abstractmethod
    def action(self, key: str) -> str | None:
        """The action that this key stands for, if any."""

    @abstractmethod
    def draw(self, canvas: Canvas, now: int) -> Canvas:
        """Draw the game, and return the region that the result card may cover."""

    @abstractmethod
    def keys(self) -> KeyHints:
        """The game's own keys, for the footer."""

    @abstractmethod
    def verdict(self) -> tuple[str, str]:
        """The headline and the explanation of a finished round."""

    def summary(self) -> str:
        """A few words on a finished round that give nothing away."""
        return ""

    def size(self) -> tuple[int, int]:
        """The columns and rows that it could use, if more than the usual 80x22."""
        return 0, 0
