"""Seeded random numbers that are the same on every Python."""

import os
from collections.abc import Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Rng:
    """A seeded source of random numbers.

    All of it derives from random(), the only sequence that Python promises to keep.
    """

    def __init__(self, seed: int) -> None:
        self.seed, self._random = seed, Random(seed)

    def __deepcopy__(self, memo: object) -> "Rng":
        twin = Rng(self.seed)
        twin._random.setstate(self._random.getstate())  # This is far quicker than the default.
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
