"""How good each guess of a finished round was, apart from how it turned out."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import log
from typing import NamedTuple

from termgames.engine.work import Remembered, Work
from termgames.games.mastermind.codes import Answer, Code, Shape, Turn, contradicted
from termgames.games.mastermind.solver.code_set import CodeSet, pack
from termgames.games.mastermind.solver.greedy import Solver
from termgames.games.mastermind.solver.optimal import Optimal, is_quick

PAIRS = 1_200_000  # All the estimates of one round may weigh this many pairs of guess and secret.
SAMPLE = 3000
NOTICEABLE_GUESSES = 0.05


class GuessReview(NamedTuple):
    """The coach's figures for one guess. The guesses to expect include this one."""

    secrets_before: int
    secrets_after: int
    won: bool
    best: Code
    expected: float
    expected_at_best: float
    luck: float  # The answer saved this many guesses, against an average one.
    # This is the index of the earlier turn that showed it could not be the secret.
    ruled_out_by: int | None

    @property
    def cost(self) -> float:
        return self.expected - self.expected_at_best


def _reviewing(
    shape: Shape, turns: tuple[Turn, ...], rows_in_all: int = 0
) -> Work[list[GuessReview]]:
    judge = _Exact(shape) if is_quick(shape) else _Estimate(shape, rows_in_all or len(turns))
    found = []
    for row, turn in enumerate(turns):
        secrets_before, best, at_best, expected = yield from judge.weigh(turns[:row], turn.guess)
        won = turn.answer.black == shape.pegs
        if expected <= at_best + judge.error:
            best, at_best = turn.guess, expected
        secrets_after, to_come = (1, 0.0) if won else (yield from judge.left(turns[: row + 1]))
        ruled_out_by = contradicted(turn.guess, turns[:row])
        luck = expected - 1 - to_come
        found.append(
            GuessReview(
                secrets_before, secrets_after, won, best, expected, at_best, luck, ruled_out_by
            )
        )
    return found


def skill_of(found: Sequence[GuessReview]) -> int:
    """The guesses that perfect play needs, as a percentage of those that these choices need."""
    perfect = found[0].expected_at_best
    return int(100 * perfect / (perfect + sum(lesson.cost for lesson in found)) + 1e-9)


_optimal = lru_cache(maxsize=3)(Optimal)


class _Exact:
    error = 0.0

    def __init__(self, shape: Shape) -> None:
        self._optimal, self._repeats = _optimal(shape), shape.repeats

    def weigh(self, turns: Sequence[Turn], guess: Code) -> Work[tuple[int, Code, float, float]]:
        optimal = self._optimal
        yield from optimal.preparing()
        secrets, earlier = optimal.after(turns)
        if not turns and not self._repeats:  # Then all openings are alike, so one search serves.
            expected = (yield from optimal.total_with(0, secrets, earlier)) / len(secrets)
            return len(secrets), guess, expected, expected
        own = yield from optimal.total_with(optimal.number[guess], secrets, earlier)
        least, best = yield from optimal.best(secrets, earlier)
        return len(secrets), optimal.codes[best], least / len(secrets), own / len(secrets)

    def left(self, turns: Sequence[Turn]) -> Work[tuple[int, float]]:
        secrets, earlier = self._optimal.after(turns)
        return len(secrets), (yield from self._optimal.best(secrets, earlier))[0] / len(secrets)


class _Estimate:
    """A judge for large boards.

    It looks one guess ahead, and takes each later one to cut the secrets by a fixed factor.
    """

    error = 0.02

    def __init__(self, shape: Shape, rows: int) -> None:
        self._solver = Solver(shape, pairs=PAIRS // max(6, rows))
        answers = (shape.pegs + 1) * (shape.pegs + 2) // 2 - 1
        self._cut = 3 + 0.35 * answers if shape.colors > shape.pegs else 3.5

    def weigh(self, turns: Sequence[Turn], guess: Code) -> Work[tuple[int, Code, float, float]]:
        secrets = yield from self._solver.narrowing(turns)
        best = (yield from self._solver.choosing(secrets, ())).guess
        sample, count = secrets.sample(SAMPLE), len(secrets)
        at_best, expected = (self._expected(each, sample, count) for each in (best, guess))
        return count, best, at_best, expected

    def left(self, turns: Sequence[Turn]) -> Work[tuple[int, float]]:
        count = len((yield from self._solver.narrowing(turns)))
        return count, self._guesses_for(count)

    def _expected(self, guess: Code, sample: CodeSet, count: int) -> float:
        groups = Counter(sample.answers(guess))
        del groups[pack(Answer(len(guess), 0))]
        shares = (size / len(sample) for size in groups.values())
        return 1 + sum(share * self._guesses_for(share * count) for share in shares)

    def _guesses_for(self, secrets: float) -> float:
        return max(2 - 1 / secrets, 1 + log(secrets, self._cut))


review = Remembered(_reviewing, most=16)
