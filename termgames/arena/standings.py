"""An arena's table. It keeps sums, so its size does not grow with the rounds."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from math import sqrt
from typing import NamedTuple

from openskill.models import PlackettLuce

from termgames.arena.rounds import SeatResult
from termgames.store.tables import places

# These are Student's t for 95% bounds, by degrees of freedom from 1.
_T = 12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262, 2.228
_POINTS = {"win": 2, "draw": 1, "loss": 0}


class Row(NamedTuple):
    place: int
    name: str
    rounds: int
    mean: float
    low: float | None
    high: float | None
    wins: int
    losses: int
    draws: int
    rating: float | None
    faults: int


class Sample:
    def __init__(self) -> None:
        self.count = self.total = self._squares = 0

    def add(self, value: int) -> None:
        self.count, self.total = self.count + 1, self.total + value
        self._squares += value**2

    @property
    def mean(self) -> float:
        return self.total / self.count

    @property
    def margin(self) -> float | None:
        """Half the width of the 95% bounds of the mean; None while there is only one value."""
        if not (freedom := self.count - 1):
            return None
        t = _T[freedom - 1] if freedom <= len(_T) else 1.96 + 2.372 / freedom + 3 / freedom**2
        return t * sqrt((self.count * self._squares - self.total**2) / freedom) / self.count


class Standings:
    def __init__(self, names: Sequence[str], is_versus: bool) -> None:
        self._is_versus, self._model = is_versus, PlackettLuce()
        self._scores = {name: Sample() for name in names}
        self._points = {name: Sample() for name in names}
        self._ratings = {name: self._model.rating() for name in names}
        self._counts = {name: Counter[str]() for name in names}
        self.wins_over = Counter[tuple[str, str]]()
        self.first_faults: dict[str, tuple[int, SeatResult]] = {}  # Each comes with its seed.

    def add(self, seed: int, names: Sequence[str], results: Sequence[SeatResult]) -> None:
        for name, result in zip(names, results, strict=True):
            self._scores[name].add(result.score)
            self._points[name].add(_POINTS[result.outcome])
            self._counts[name].update({result.outcome: 1, "faults": bool(result.fault)})
            if result.fault:
                self.first_faults.setdefault(name, (seed, result))
            if result.outcome == "win":
                self.wins_over.update((name, other) for other in names if other != name)
        if self._is_versus:
            points: list[float] = [_POINTS[result.outcome] for result in results]
            teams = self._model.rate([[self._ratings[name]] for name in names], scores=points)
            self._ratings.update((name, team[0]) for name, team in zip(names, teams, strict=True))

    def rows(self) -> list[Row]:
        """The best come first: by wins in versus, with a draw as half of one, and else by score."""
        merits = {name: sample.total for name, sample in self._deciding.items()}
        names = sorted(merits, key=lambda name: -merits[name])
        return list(map(self._row, places([merits[name] for name in names]), names))

    def too_close(self) -> list[tuple[str, str]]:
        """The neighbours in the table whose bounds overlap."""

        def overlap(better: Sample, worse: Sample) -> bool:
            if better.margin is None or worse.margin is None:
                return True
            return better.mean - better.margin <= worse.mean + worse.margin

        neighbours = pairwise(row.name for row in self.rows())
        return [pair for pair in neighbours if overlap(*map(self._deciding.__getitem__, pair))]

    @property
    def _deciding(self) -> dict[str, Sample]:
        return self._points if self._is_versus else self._scores

    def _row(self, place: int, name: str) -> Row:
        scores, counts = self._scores[name], self._counts[name]
        low, high = (
            None if scores.margin is None else round(scores.mean + side * scores.margin, 2)
            for side in (-1, 1)
        )
        rating = round(self._ratings[name].mu, 1) if self._is_versus else None
        outcomes = counts["win"], counts["loss"], counts["draw"]
        return Row(
            place,
            name,
            scores.count,
            round(scores.mean, 2),
            low,
            high,
            *outcomes,
            rating,
            counts["faults"],
        )
