"""The snake as three integers: its head's x and y, and d.

Each decimal digit of d is a step. From the most significant, they lead from tail to head.
"""

from functools import lru_cache
from typing import NamedTuple

from termgames.engine.grid import DIRECTIONS, Cell, beside

DIGITS = {"left": 1, "right": 2, "up": 3, "down": 4}

_DIRECTIONS = {str(digit): direction for direction, digit in DIGITS.items()}
_SAFE_DIGITS = 600  # str() refuses integers of over 4,300 digits, or of as few as 640.


@lru_cache(maxsize=32)
def _ten_to(power: int) -> int:
    return int(10**power)


def digit_count(number: int) -> int:
    count = max(1, number.bit_length() * 30_102 // 100_000)  # This is log10(2), rounded down.
    while number >= _ten_to(count):
        count += 1
    return count


def decimal(number: int) -> str:
    """str(number), for any length."""
    if number < _ten_to(_SAFE_DIGITS):
        return str(number)
    half = digit_count(number) // 2
    high, low = divmod(number, _ten_to(half))
    return decimal(high) + decimal(low).zfill(half)


class Snake(NamedTuple):
    x: int
    y: int
    d: int = 0

    @classmethod
    def straight(cls, head: Cell, length: int) -> "Snake":
        """Horizontal, with its tail to the left."""
        return cls(*head, DIGITS["right"] * (_ten_to(length - 1) // 9))

    @property
    def head(self) -> Cell:
        return self.x, self.y

    @property
    def length(self) -> int:
        return digit_count(self.d) + 1 if self.d else 1

    def steps(self) -> list[str]:
        """The directions that it has come by, the latest first."""
        return [_DIRECTIONS[digit] for digit in reversed(decimal(self.d) if self.d else "")]

    def cells(self) -> list[Cell]:
        """From head to tail."""
        x, y = self.head
        cells = [(x, y)]
        for step in self.steps():
            dx, dy = DIRECTIONS[step]
            x, y = x - dx, y - dy
            cells.append((x, y))
        return cells

    def moved(self, direction: str, grow: bool = False) -> "Snake":
        d = self.d * 10 + DIGITS[direction]
        return Snake(*beside(self.head, direction), d if grow else d % _ten_to(self.length - 1))
