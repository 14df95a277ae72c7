"""An arena's table, in numbers and in words."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from math import log10, sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from termgames.arena.rounds import SeatResult
from termgames.engine.record import FAULTS
from termgames.i18n import _, decimal
from termgames.store.scores import places
from termgames.text import fit, pad, printable, width

# Student's t gives 95% bounds. The first value is for one degree of freedom.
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
    note: str


def margin(values: Sequence[int]) -> float | None:
    """Half the width of the 95% bounds of a mean; None for fewer than two values."""
    if (freedom := len(values) - 1) < 1:
        return None
    if freedom <= len(_T):
        t = _T[freedom - 1]
    else:
        t = 1.96 + 2.372 / freedom + 3 / freedom**2
    return t * stdev(values) / sqrt(len(values))


class Standings:
    def __init__(self, notes: Mapping[str, str], is_versus: bool) -> None:
        """`notes` has every bot's name, with the reason for one that cannot be run."""
        self._notes = notes
        self.is_versus = is_versus
        self._scores: dict[str, list[int]] = {name: [] for name in notes}
        self._counts = {name: Counter[str]() for name in notes}
        # For each seed, these are the points in versus, and otherwise the score.
        self._merits = {name: Counter[int]() for name in notes}
        self.wins_over = Counter[tuple[str, str]]()
        self.first_faults: dict[str, tuple[int, SeatResult]] = {}  # Each comes with its seed.

    def add(self, seed: int, names: Sequence[str], results: Sequence[SeatResult]) -> None:
        for name, result in zip(names, results, strict=True):
            self._scores[name].append(result.score)
            self._merits[name][seed] += _POINTS[result.outcome] if self.is_versus else result.score
            counts = self._counts[name]
            counts[result.outcome] += 1
            counts["moved"] += result.has_moved
            if result.fault:
                counts["faults"] += 1
                self.first_faults.setdefault(name, (seed, result))
            if result.outcome == "win":
                self.wins_over.update((name, other) for other in names if other != name)

    def rows(self) -> list[Row]:
        """The best come first: by wins in versus, with a draw as half of one, and else by score."""
        totals = {name: (bool(each), each.total()) for name, each in self._merits.items()}
        names = sorted(totals, key=totals.__getitem__, reverse=True)
        ratings = self._ratings()
        ranked = zip(places([totals[name] for name in names]), names, strict=True)
        return [self._row(place, name, ratings.get(name)) for place, name in ranked]

    def too_close(self) -> list[tuple[str, str]]:
        """The neighbours in the table whose differences, seed by seed, could be chance."""

        def could_be_chance(better: Counter[int], worse: Counter[int]) -> bool:
            differences = [better[seed] - worse[seed] for seed in better]
            half_width = margin(differences)
            return half_width is None or fmean(differences) <= half_width

        neighbours = pairwise(row.name for row in self.rows() if not row.note)
        return [(a, b) for a, b in neighbours if could_be_chance(self._merits[a], self._merits[b])]

    def _ratings(self) -> dict[str, float]:
        """Elo's scale for each share of the points. One more draw each keeps all ratings finite."""
        leads = {}
        for name, scores in self._scores.items():
            if scores and self.is_versus:
                points = self._merits[name].total()
                leads[name] = 400 * log10((points + 1) / (2 * len(scores) - points + 1))
        return {name: round(1500 + lead - fmean(leads.values()), 1) for name, lead in leads.items()}

    def _row(self, place: int, name: str, rating: float | None) -> Row:
        scores = self._scores[name]
        counts = self._counts[name]
        note = self._notes[name]
        mean = fmean(scores or [0])
        half_width = margin(scores)
        low = None if half_width is None else round(mean - half_width, 2)
        high = None if half_width is None else round(mean + half_width, 2)
        if scores and not counts["moved"]:
            fault = self.first_faults[name][1]
            last_words = [fit(line.strip(), 120) for line in fault.errors.splitlines()]
            error = next((line for line in reversed(last_words) if "Error" in line), "")
            note = ": ".join(filter(None, [fault_in_words(fault), error]))
        outcomes = counts["win"], counts["loss"], counts["draw"]
        figures = len(scores), round(mean, 2), low, high
        return Row(place, name, *figures, *outcomes, rating, counts["faults"], note)


ERROR_LINES = 5


def fault_in_words(result: SeatResult) -> str:
    return _(FAULTS[result.fault]) + (f": {printable(result.answer)}" if result.answer else "")


def table(standings: Standings, is_winnable: bool) -> Iterator[str]:
    rows = standings.rows()
    is_versus = standings.is_versus
    heading = ["", _("Bot"), _("Rounds"), _("Mean"), _("95% bounds"), _("Faults")]
    heading += [_("Won"), _("Lost"), _("Drawn"), _("Rating")][: 4 if is_versus else is_winnable]
    yield from _aligned([heading, *(_cells(row)[: len(heading)] for row in rows)])
    if notes := [f"{row.name}: {printable(row.note)}" for row in rows if row.note]:
        yield from ("", *notes)
    if too_close := standings.too_close():
        chains = too_close[0][0]
        for (_first, before), (better, worse) in pairwise([("", chains), *too_close]):
            chains += f" ~ {worse}" if better == before else f"; {better} ~ {worse}"
        yield from ("", _("These neighbours cannot be told apart yet: {names}", names=chains))
    if is_versus:
        yield f"\n{_('Who beat whom: the wins of each row against each column.')}"
        names = [row.name for row in rows if row.rounds]
        grid = [["", "", *(str(number + 1) for number in range(len(names)))]]
        for number, one in enumerate(names, 1):
            wins = ("-" if one == other else standings.wins_over[one, other] for other in names)
            grid.append([str(number), one, *map(str, wins)])
        yield from _aligned(grid)


def faults(standings: Standings) -> Iterator[str]:
    """Name each bot that had a fault, once."""
    for name, (seed, result) in standings.first_faults.items():
        cause = fault_in_words(result)
        yield _("{name}, first on seed {seed}: {cause}", name=name, seed=seed, cause=cause)
        yield from (f"    {fit(line, 200)}" for line in result.errors.splitlines()[-ERROR_LINES:])


def _cells(row: Row) -> list[str]:
    bounds = "-"
    if row.low is not None and row.high is not None:
        bounds = f"{decimal(row.low)} .. {decimal(row.high)}"
    counts = map(str, (row.faults, row.wins, row.losses, row.draws))
    rating = "-" if row.rating is None else decimal(row.rating, 0)
    return [f"{row.place}.", row.name, str(row.rounds), decimal(row.mean), bounds, *counts, rating]


def _aligned(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """Rows in columns: the second is flush left, and the others flush right."""
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = [
            " " * (space - width(cell)) + cell for cell, space in zip(row, widths, strict=True)
        ]
        cells[1] = pad(row[1], widths[1])
        yield "  ".join(cells)
