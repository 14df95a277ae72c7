"""The base of every game's rules, their random numbers, and the computer as a player."""

from __future__ import annotations

import os
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, Literal, NamedTuple, TypeVar

T = TypeVar("T")


class Rng:
    """A seeded source of random numbers.

    All of it derives from random(), the only sequence that Python promises to keep.
    """

    def __init__(self, seed: int) -> None:
        from random import Random  # The menu starts faster without it.

        self.seed = seed
        self._random = Random(seed)

    def __deepcopy__(self, memo: object) -> Rng:
        twin = Rng(self.seed)
        twin._random.setstate(self._random.getstate())  # The default copy is far slower.
        return twin

    def below(self, limit: int) -> int:
        return int(self._random.random() * limit)

    def between(self, low: int, high: int) -> int:
        return low + self.below(high - low + 1)

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def sample(self, items: Sequence[T], count: int) -> list[T]:
        left = list(items)
        return [left.pop(self.below(len(left))) for _ in range(count)]


def fresh_seed() -> int:
    """A random seed of six digits, which is short enough to tell a friend."""
    return 100_000 + int.from_bytes(os.urandom(4), "big") % 900_000


Outcome = Literal["win", "loss", "draw"]


class Result(NamedTuple):
    """One seat's outcome and score."""

    outcome: Outcome | None
    score: int


class Lap(NamedTuple):
    """A stretch of play that starts alike in every round on one seed. Ghosts keep in step by it."""

    number: int
    began: int


class Game(ABC):
    """One round's state. It is pure: no terminal, clock, files or global random.

    Times are game time, in whole milliseconds. `act`, `outcome` and `score` are the first
    seat's, so only a game with more seats overrides `act_for` and `results`.
    """

    # The next timer is due at this time. There is none while the game waits for the player.
    wake_at: int | None = None
    outcome: Outcome | None = None
    score = 0
    assisted = False
    # The clock counts at most this between keys, so that replays skip long waits.
    longest_thought_ms = 1000
    lap: Lap | None = None  # There is no lap until things first move.
    tally: int | None = None  # The statistics count this in a histogram, such as of guesses.
    par: int | None = None  # In a puzzle, this is the fewest moves that solve it.

    scores_time = False  # The time taken counts, though nothing moves by itself.
    can_rewind = True  # A key that arrives late may count from an earlier frame.
    is_forecast = False  # A copy that runs ahead of a late key may hold back a crash or a catch.

    @property
    def fate(self) -> object:
        """What must never be shown and then taken back, such as a death."""
        return self.outcome

    @property
    def cause(self) -> str:
        """What ended a finished round, as one of the fixed words in docs/bots.md."""
        return "solved" if self.outcome == "win" else "lost"

    @property
    def merit(self) -> tuple[int, ...]:
        """What decides between two rounds on one board. The larger is the better."""
        return (self.score,)

    @abstractmethod
    def act(self, action: str, now: int) -> bool:
        """Take the player's action. Any text may arrive: what changes nothing returns False."""

    def wake(self, now: int) -> None:
        """Run the timer that is due, and move `wake_at` on."""
        raise NotImplementedError

    def act_for(self, seat: int, action: str, now: int) -> bool:
        return seat == 0 and self.act(action, now)

    def resign(self) -> None:
        self.outcome = "loss"

    def results(self) -> tuple[Result, ...]:
        return (Result(self.outcome, self.score),)

    def at_stake(self) -> bool:
        """Whether giving up now would throw away something worth a question."""
        return self.score > 0


# A computer in a seat. Its actions are logged, so it may improve without changing any record.
G = TypeVar("G", bound=Game)


class Rival(ABC, Generic[G]):
    def __init__(self, game: G, seat: int, skill: str, rng: Rng) -> None:
        self.game = game
        self.seat = seat
        self.skill = skill
        self.rng = rng

    @abstractmethod
    def choose(self, now: int) -> str | None:
        """The action to take now, if any.

        This is asked after every timer, and may look only at what a player sees.
        """
