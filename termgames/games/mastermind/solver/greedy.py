"""Choosing the guess that best splits the secrets that are still possible."""

from collections import Counter
from collections.abc import Callable, Sequence
from math import isqrt
from typing import NamedTuple

from termgames.engine.work import Work
from termgames.games.mastermind.codes import Answer, Code, Shape, Turn
from termgames.games.mastermind.solver.code_set import CodeSet, pack

# Each strategy rates a guess by the answers that the possible secrets give it. Lower is better.
STRATEGIES: dict[str, Callable[[bytes], int]] = {
    "most-parts": lambda answers: -len(set(answers)),
    "knuth": lambda answers: max(map(answers.count, set(answers))),
}
DEFAULT_STRATEGY = "most-parts"
MAX_EXACT_CODES = 10_000  # On a larger board, even a patient solver samples.
QUICK_PAIRS = 2_000_000  # A hint may weigh this many pairs of guess and secret.


_RATINGS_AT_ONCE = 100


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
        is_strict: bool = False,  # It then guesses only what could be the secret.
    ) -> None:
        self.shape, self._pairs, self._is_strict = shape, pairs, is_strict
        self._rate = STRATEGIES[strategy]
        self.codes = CodeSet.every(shape)
        self.exact = patient and len(self.codes) <= MAX_EXACT_CODES
        self._guesses = self.codes.sample(MAX_EXACT_CODES)
        self._narrowed: tuple[list[Turn], CodeSet] = [], self.codes

    def narrowing(self, turns: Sequence[Turn]) -> Work[CodeSet]:
        """The secrets that fit every turn."""
        known, secrets = self._narrowed
        if list(turns[: len(known)]) != known:
            known, secrets = [], self.codes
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
        solved, histogram = pack(Answer(self.shape.pegs, 0)), Counter[int]()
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
        secrets, others = possible, self._guesses
        if not self.exact:
            secrets = possible.sample(isqrt(self._pairs))
            others = others.sample(self._pairs // len(secrets))
        sampled = len(secrets) < len(possible)
        # A tie goes to a guess that could be the secret, and then to the lowest.
        rating, guess = yield from self._best(secrets, secrets)
        unbeatable = len(secrets) < 64 and rating == self._rate(bytes(range(len(secrets))))
        if not (unbeatable or self._is_strict) and len(possible) < len(self.codes):
            other_rating, other = yield from self._best(others, secrets)
            guess = other if other_rating < rating else guess
            sampled = sampled or len(others) < len(self.codes)
        return Suggestion(guess, len(possible), sampled)

    def _best(self, guesses: CodeSet, secrets: CodeSet) -> Work[tuple[int, Code]]:
        rows, ratings, count = [], [], len(guesses)
        for secret in secrets:
            rows.append(guesses.answers(secret))
            yield None
        table = b"".join(rows)
        for start in range(0, count, _RATINGS_AT_ONCE):
            indexes = range(start, min(count, start + _RATINGS_AT_ONCE))
            ratings += [self._rate(table[index::count]) for index in indexes]
            yield None
        return min(ratings), guesses[ratings.index(min(ratings))]
