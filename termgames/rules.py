"""The base of every game's rules."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, Literal

Options = Mapping[str, Any]
Outcome = Literal["win", "loss", "draw"]


class Game(ABC):
    """One round's state. It is pure: no terminal, clock, files or global random.

    Times are game time, in whole milliseconds.
    """

    wake_at: int | None = None  # its next timer; None while it waits for the player
    outcome: Outcome | None = None
    score = 0
    assisted = False
    tally: int | None = None  # what the statistics count in a histogram, such as guesses

    @abstractmethod
    def act(self, action: str, now: int) -> bool:
        """Take the player's action. Any text may arrive: what changes nothing returns False."""

    def wake(self, now: int) -> None:
        """Run the timer that is due, and move `wake_at` on."""
        raise NotImplementedError
