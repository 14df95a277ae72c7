"""Choosing the guess that best splits the secrets that are still possible."""

from collections.abc import Callable, Iterator, Sequence
from math import isqrt
from typing import NamedTuple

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
    ) -> None:
        self.shape, self._pairs = shape, pairs
        self._rate = STRATEGIES[strategy]
        self.codes = CodeSet.every(shape)
        self.exact = patient and len(self.codes) <= MAX_EXACT_CODES
        self._guesses = self.codes.sample(MAX_EXACT_CODES)
        self._narrowed: tuple[list[Turn], CodeSet] = [], self.codes
        self._suggested: tuple[list[Turn], Suggestion | None] | None = None

    def possible(self, turns: Sequence[Turn]) -> CodeSet:
        """The secrets that fit every turn."""
        known, secrets = self._narrowed
        if list(turns[: len(known)]) != known:
            known, secrets = [], self.codes
        for turn in turns[len(known) :]:
            secrets = secrets.giving(turn.guess, pack(turn.answer))
        self._narrowed = list(turns), secrets
        return secrets

    def suggest(self, turns: Sequence[Turn]) -> Suggestion | None:
        """The next guess; None if no secret fits the turns."""
        if self._suggested is None or self._suggested[0] != list(turns):
            secrets = self.possible(turns)
            suggestion = self.choose(secrets, [turn.guess for turn in turns]) if secrets else None
            self._suggested = list(turns), suggestion
        return self._suggested[1]

    def play_all(self) -> Iterator[int]:
        """The number of guesses that each secret takes, in no particular order."""
        solved = pack(Answer(self.shape.pegs, 0))
        pending: list[tuple[CodeSet, list[Code]]] = [(self.codes, [])]
        while pending:
            secrets, earlier = pending.pop()
            guess = self.choose(secrets, earlier).guess
            for packed in set(secrets.answers(guess)):
                if packed == solved:
                    yield len(earlier) + 1
                else:
                    pending.append((secrets.giving(guess, packed), [*earlier, guess]))

    def choose(self, possible: CodeSet, earlier: Sequence[Code]) -> Suggestion:
        secrets, others = possible, self._guesses
        if not self.exact:
            secrets = possible.sample(isqrt(self._pairs))
            others = others.sample(self._pairs // len(secrets))
        sampled = len(secrets) < len(possible)
        # A tie goes to a guess that could be the secret, and then to the lowest.
        rating, guess = self._best(secrets, secrets)
        unbeatable = len(secrets) < 64 and rating == self._rate(bytes(range(len(secrets))))
        if not unbeatable and len(possible) < len(self.codes):
            other_rating, other = self._best(others, secrets)
            guess = other if other_rating < rating else guess
            sampled = sampled or len(others) < len(self.codes)
        return Suggestion(guess, len(possible), sampled)

    def _best(self, guesses: CodeSet, secrets: CodeSet) -> tuple[int, Code]:
        table, count = b"".join(map(guesses.answers, secrets)), len(guesses)
        ratings = [self._rate(table[index::count]) for index in range(count)]
        return min(ratings), guesses[ratings.index(min(ratings))]
