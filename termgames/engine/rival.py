"""A computer in a seat. Its actions are logged, so it may improve without changing any record."""

from abc import ABC, abstractmethod
from typing import Generic, TypeVar

from termgames.engine.game import Game
from termgames.engine.rng import Rng

G = TypeVar("G", bound=Game)


class Rival(ABC, Generic[G]):
    def __init__(self, game: G, seat: int, skill: str, rng: Rng) -> None:
        self.game, self.seat, self.skill, self.rng = game, seat, skill, rng

    @abstractmethod
    def choose(self, now: int) -> str | None:
        """The action to take now, if any.

        This is asked after every timer, and may look only at what a player sees.
        """
