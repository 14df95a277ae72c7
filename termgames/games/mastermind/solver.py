"""Choosing the guess that best splits the secrets that are still possible."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import chain, compress, permutations
from math import isqrt
from typing import NamedTuple

from termgames.engine.work import Work
from termgames.games.mastermind.codes import DIGITS, Answer, Code, Shape, Turn

# Many codes at once, stored so that one guess is answered for all of them in a few operations. Each
# code has one byte in every column. Read as big integers, whole columns add up in C.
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
    def every(cls, shape: Shape) -> CodeSet:
        """All codes of a shape, lowest first."""
        pegs, colors, repeats = shape
        if not repeats:
            flat = bytes(chain.from_iterable(permutations(range(colors), pegs)))
            return cls([flat[peg::pegs] for peg in range(pegs)])
        return cls(
            [
                b"".join(bytes([color]) * colors ** (pegs - 1 - peg) for color in range(colors))
                * colors**peg
                for peg in range(pegs)
            ]
        )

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

    def giving(self, guess: Code, packed: int) -> CodeSet:
        """The codes which, as the secret, would give this answer."""
        keep = self.answers(guess).translate(_equal_to(packed))
        if 0 not in keep:
            return self
        return CodeSet([bytes(compress(column, keep)) for column in self._columns])

    def narrowing(self, turn: Turn) -> Work[CodeSet]:
        """The codes that fit a turn, found a part of the set at a time."""
        parts = []
        for start in range(0, len(self), _CODES_AT_ONCE):
            part = CodeSet([column[start : start + _CODES_AT_ONCE] for column in self._columns])
            parts.append(part.giving(turn.guess, pack(turn.answer))._columns)
            yield None
        if parts:
            return CodeSet(list(map(b"".join, zip(*parts, strict=True))))
        return self

    def fitting(self, turn: Turn) -> int:
        """A mask of the codes that fit a turn, to combine with others of this set."""
        return int.from_bytes(
            self.answers(turn.guess).translate(_equal_to(pack(turn.answer))), "big"
        )

    def colors_in(self, hole: int) -> set[int]:
        return {color for color in range(len(DIGITS)) if color in self._columns[hole]}

    def all_have(self, color: int) -> bool:
        return 0 not in self._count(color)

    def sample(self, count: int) -> CodeSet:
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


# Each strategy rates a guess by the answers that the possible secrets give it. Lower is better.
STRATEGIES: dict[str, Callable[[bytes], int]] = {
    "most-parts": lambda answers: -len(set(answers)),
    "knuth": lambda answers: max(map(answers.count, set(answers))),
}
DEFAULT_STRATEGY = "most-parts"
MAX_EXACT_CODES = 10_000  # On a larger board, even a patient solver samples.
QUICK_PAIRS = 2_000_000  # A hint may weigh this many pairs of guess and secret.


_RATINGS_AT_ONCE = 100
FEW_SECRETS = 64  # Among so few, one guess may give each secret an answer of its own.


class Suggestion(NamedTuple):
    guess: Code
    possible: int
    sampled: bool


class Solver:
    def __init__(
        self,
        shape: Shape,
        strategy: str = DEFAULT_STRATEGY,
        patient: bool = False,
        pairs: int = QUICK_PAIRS,
        is_strict: bool = False,  # A strict solver guesses only what could be the secret.
    ) -> None:
        self.shape = shape
        self._pairs = pairs
        self._is_strict = is_strict
        self._rate = STRATEGIES[strategy]
        self.codes = CodeSet.every(shape)
        self.exact = patient and len(self.codes) <= MAX_EXACT_CODES
        self._guesses = self.codes.sample(MAX_EXACT_CODES)
        self._narrowed: tuple[list[Turn], CodeSet] = [], self.codes

    def narrowing(self, turns: Sequence[Turn]) -> Work[CodeSet]:
        """The secrets that fit every turn."""
        known, secrets = self._narrowed
        if list(turns[: len(known)]) != known:
            known = []
            secrets = self.codes
        for turn in turns[len(known) :]:
            secrets = yield from secrets.narrowing(turn)
        self._narrowed = list(turns), secrets
        return secrets

    def suggesting(self, turns: Sequence[Turn]) -> Work[Suggestion | None]:
        """The next guess; None if no secret fits the turns."""
        if not (secrets := (yield from self.narrowing(turns))):
            return None
        return (yield from self.choosing(secrets, [turn.guess for turn in turns]))

    def playing_all(self) -> Work[Counter[int]]:
        """How many secrets take each number of guesses."""
        solved = pack(Answer(self.shape.pegs, 0))
        histogram = Counter[int]()
        pending: list[tuple[CodeSet, list[Code]]] = [(self.codes, [])]
        while pending:
            secrets, earlier = pending.pop()
            guess = (yield from self.choosing(secrets, earlier)).guess
            for packed in set(secrets.answers(guess)):
                if packed == solved:
                    histogram[len(earlier) + 1] += 1
                    yield histogram.total() / len(self.codes)
                else:
                    pending.append((secrets.giving(guess, packed), [*earlier, guess]))
        return histogram

    def choosing(self, possible: CodeSet, earlier: Sequence[Code]) -> Work[Suggestion]:
        secrets = possible
        others = self._guesses
        if not self.exact:
            secrets = possible.sample(isqrt(self._pairs))
            others = others.sample(self._pairs // len(secrets))
        sampled = len(secrets) < len(possible)
        # A tie goes to a guess that could be the secret, and then to the lowest.
        rating, guess = yield from self._best(secrets, secrets)
        unbeatable = len(secrets) < FEW_SECRETS and rating == self._rate(bytes(range(len(secrets))))
        if not (unbeatable or self._is_strict) and len(possible) < len(self.codes):
            other_rating, other = yield from self._best(others, secrets)
            if other_rating < rating:
                guess = other
            sampled = sampled or len(others) < len(self.codes)
        return Suggestion(guess, len(possible), sampled)

    def _best(self, guesses: CodeSet, secrets: CodeSet) -> Work[tuple[int, Code]]:
        rows = []
        ratings = []
        count = len(guesses)
        for secret in secrets:
            rows.append(guesses.answers(secret))
            yield None
        table = b"".join(rows)
        for start in range(0, count, _RATINGS_AT_ONCE):
            indexes = range(start, min(count, start + _RATINGS_AT_ONCE))
            ratings += [self._rate(table[index::count]) for index in indexes]
            yield None
        return min(ratings), guesses[ratings.index(min(ratings))]
