"""Many codes at once, stored so that one guess is answered for all of them in a few operations.

Each code has one byte in every column. Read as big integers, whole columns add up in C.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, compress, permutations

from termgames.engine.work import Work
from termgames.games.mastermind.codes import DIGITS, Answer, Code, Shape, Turn

_BLACK = 8  # An answer's byte is 8 * blacks + (blacks + whites).


_CODES_AT_ONCE = 50_000


def pack(answer: Answer) -> int:
    return _BLACK * answer.black + answer.black + answer.white


@cache
def _equal_to(value: int, weight: int = 1) -> bytes:
    return bytes(weight if byte == value else 0 for byte in range(256))


@cache
def _at_most(limit: int) -> bytes:
    return bytes(min(byte, limit) for byte in range(256))


class CodeSet:
    def __init__(self, columns: Sequence[bytes]) -> None:
        self._columns = columns
        self._counts: dict[int, bytes] = {}

    @classmethod
    def every(cls, shape: Shape) -> "CodeSet":
        """All codes of a shape, lowest first."""
        pegs, colors, repeats = shape
        if not repeats:
            flat = bytes(chain.from_iterable(permutations(range(colors), pegs)))
            return cls([flat[peg::pegs] for peg in range(pegs)])
        return cls([
            b"".join(bytes([color]) * colors ** (pegs - 1 - peg) for color in range(colors))
            * colors**peg
            for peg in range(pegs)
        ])  # fmt: skip

    def __len__(self) -> int:
        return len(self._columns[0])

    def __iter__(self) -> Iterator[Code]:
        return zip(*self._columns, strict=True)

    def __getitem__(self, index: int) -> Code:
        return tuple(column[index] for column in self._columns)

    def answers(self, other: Code) -> bytes:
        """The packed answer between each code and another; which is the secret does not matter."""
        blacks = (
            column.translate(_equal_to(color, _BLACK))
            for column, color in zip(self._columns, other, strict=True)
        )
        shared = (self._count(c).translate(_at_most(other.count(c))) for c in set(other))
        return self._add(chain(blacks, shared))

    def giving(self, guess: Code, packed: int) -> "CodeSet":
        """The codes which, as the secret, would give this answer."""
        keep = self.answers(guess).translate(_equal_to(packed))
        if 0 not in keep:
            return self
        return CodeSet([bytes(compress(column, keep)) for column in self._columns])

    def narrowing(self, turn: Turn) -> Work["CodeSet"]:
        """The codes that fit a turn, found a part of the set at a time."""
        parts = []
        for start in range(0, len(self), _CODES_AT_ONCE):
            part = CodeSet([column[start : start + _CODES_AT_ONCE] for column in self._columns])
            parts.append(part.giving(turn.guess, pack(turn.answer))._columns)
            yield None
        return CodeSet(list(map(b"".join, zip(*parts, strict=True)))) if parts else self

    def fitting(self, turn: Turn) -> int:
        """A mask of the codes that fit a turn, to combine with others of this set."""
        return int.from_bytes(
            self.answers(turn.guess).translate(_equal_to(pack(turn.answer))), "big"
        )

    def colors_in(self, hole: int) -> set[int]:
        return {color for color in range(len(DIGITS)) if color in self._columns[hole]}

    def all_have(self, color: int) -> bool:
        return 0 not in self._count(color)

    def sample(self, count: int) -> "CodeSet":
        """At most `count` codes, spread over the set and always the same."""
        if len(self) <= count:
            return self
        # A prime stride does not fall in step with the pattern of the last pegs.
        picks = sorted(index * 1_000_003 % len(self) for index in range(count))
        return CodeSet([bytes(map(column.__getitem__, picks)) for column in self._columns])

    def _count(self, color: int) -> bytes:
        if color not in self._counts:
            self._counts[color] = self._add(c.translate(_equal_to(color)) for c in self._columns)
        return self._counts[color]

    def _add(self, columns: Iterator[bytes]) -> bytes:
        total = sum(int.from_bytes(column, "little") for column in columns)
        return total.to_bytes(len(self), "little")
