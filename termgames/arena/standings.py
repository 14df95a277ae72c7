"""An arena's table, as sums that do not grow with the rounds, and in words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import sqrt
from typing import NamedTuple

from openskill.models import PlackettLuce

from termgames.arena.rounds import SeatResult
from termgames.i18n import N_, _, decimal
from termgames.store.scores import places
from termgames.text import fit, pad, printable, width

# An arena's table. It keeps sums, so its size does not grow with the rounds.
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


ERROR_LINES = 5
_FAULTS = {
    "start": N_("it did not start"),
    "crash": N_("it ended before its round did"),
    "timeout": N_("it did not answer in time"),
    "flood": N_("it printed more than it was asked for"),
    "junk": N_("it printed a line that is no action"),
    "limit": N_("its round reached the limit of turns"),
    "children": N_("it left processes running"),
}


def table(standings: Standings) -> Iterator[str]:
    rows = standings.rows()
    is_versus = rows[0].rating is not None
    heading = [
        "",
        _("Bot"),
        _("Rounds"),
        _("Mean"),
        _("95% bounds"),
        _("Won"),
        _("Lost"),
        _("Drawn"),
    ]
    yield from _aligned(
        [[*heading, *([_("Rating")] if is_versus else []), _("Faults")], *map(_cells, rows)]
    )
    if too_close := standings.too_close():
        yield ""
    for better, worse in too_close:
        yield _("{one} and {other} cannot be told apart yet.", one=better, other=worse)
    if is_versus:
        yield f"\n{_('Who beat whom: the wins of each row against each column.')}"
        numbers = [str(number) for number in range(1, len(rows) + 1)]
        wins = [
            [
                number,
                one.name,
                *(
                    "-" if other is one else str(standings.wins_over[one.name, other.name])
                    for other in rows
                ),
            ]
            for number, one in zip(numbers, rows, strict=True)
        ]
        yield from _aligned([["", "", *numbers], *wins])


def faults(standings: Standings) -> Iterator[str]:
    """Name each bot that had a fault, once."""
    for name, (seed, result) in standings.first_faults.items():
        cause = _(_FAULTS[result.fault]) + (
            f": {printable(result.detail)}" if result.detail else ""
        )
        yield _("{name}, first on seed {seed}: {cause}", name=name, seed=seed, cause=cause)
        yield from (f"    {fit(line, 200)}" for line in result.errors.splitlines()[-ERROR_LINES:])


def _cells(row: Row) -> list[str]:
    bounds = (
        "-" if row.low is None or row.high is None else f"{decimal(row.low)} .. {decimal(row.high)}"
    )
    rating = [] if row.rating is None else [decimal(row.rating)]
    outcomes = row.wins, row.losses, row.draws
    return [
        f"{row.place}.",
        row.name,
        str(row.rounds),
        decimal(row.mean),
        bounds,
        *map(str, outcomes),
        *rating,
        str(row.faults),
    ]


def _aligned(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """Rows in columns: the second is flush left, and the others flush right."""
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = [
            " " * (space - width(cell)) + cell for cell, space in zip(row, widths, strict=True)
        ]
        cells[1] = pad(row[1], widths[1])
        yield "  ".join(cells)
