"""An arena's table, in numbers."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from math import log10, sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from termgames.arena.cures import fault_in_words
from termgames.arena.entrants import Entrant
from termgames.arena.rounds import SeatResult
from termgames.arena.scales import Scale, mark_for
from termgames.i18n import _
from termgames.store.scores import places
from termgames.text import fit

# Student's t gives 95% bounds. The first value is for one degree of freedom.
_T = 12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262, 2.228
_ERROR = re.compile(r"Error|Exception|not found")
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
    mark: float | None
    id: str
    late: bool
    file: str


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
    def __init__(
        self, entrants: Sequence[Entrant], is_versus: bool, scale: Scale | None = None
    ) -> None:
        self._entrants = {each.name: each for each in entrants}
        self._scale = scale
        self.is_versus = is_versus
        self._scores: dict[str, list[int]] = {name: [] for name in self._entrants}
        self._counts = {name: Counter[str]() for name in self._entrants}
        self._causes = {name: Counter[str]() for name in self._entrants}
        # For each round's number, these are the points in versus, and otherwise the score.
        self._merits = {name: Counter[int]() for name in self._entrants}
        self.wins_over = Counter[tuple[str, str]]()
        self.first_faults: dict[str, tuple[int, SeatResult]] = {}  # Each comes with its seed.

    def add(
        self, number: int, seed: int, names: Sequence[str], results: Sequence[SeatResult]
    ) -> None:
        for name, result in zip(names, results, strict=True):
            merit = _POINTS[result.outcome] if self.is_versus else result.score
            self._scores[name].append(result.score)
            self._merits[name][number] += merit
            self._causes[name][result.cause] += 1
            counts = self._counts[name]
            counts[result.outcome] += 1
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
            differences = [better[number] - worse[number] for number in better]
            half_width = margin(differences)
            return half_width is None or fmean(differences) <= half_width

        neighbours = pairwise(row.name for row in self.rows() if row.rounds > row.faults)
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
        entrant = self._entrants[name]
        scores = self._scores[name]
        counts = self._counts[name]
        mean = fmean(scores or [0])
        half_width = margin(scores)
        notes = entrant.problem, self._why_lost(name), *entrant.remarks, self._copies(entrant)
        return Row(
            place=place,
            name=name,
            rounds=len(scores),
            mean=round(mean, 2),
            low=None if half_width is None else round(mean - half_width, 2),
            high=None if half_width is None else round(mean + half_width, 2),
            wins=counts["win"],
            losses=counts["loss"],
            draws=counts["draw"],
            rating=rating,
            faults=counts["faults"],
            note="; ".join(filter(None, notes)),
            mark=mark_for(mean, self._scale) if self._scale else None,
            id=entrant.id,
            late=entrant.is_late,
            file=entrant.file,
        )

    def _why_lost(self, name: str) -> str:
        """The first of a bot's faults, or else why it has no score at all."""
        scores = self._scores[name]
        if name in self.first_faults:
            fault = self.first_faults[name][1]
            last_words = [fit(line.strip(), 120) for line in reversed(fault.errors.splitlines())]
            error = next((line for line in last_words if _ERROR.search(line)), "")
            cause = ": ".join(filter(None, [fault_in_words(fault), error]))
            faults = self._counts[name]["faults"]
            if faults == len(scores):
                return cause
            message = _("in {faults} of {rounds} rounds, {cause}")
            return message.format(faults=faults, rounds=len(scores), cause=cause)
        if not scores or self.is_versus:
            return ""
        if not any(scores) or (self._scale and not mark_for(fmean(scores), self._scale)):
            cause, _count = self._causes[name].most_common(1)[0]
            return _("it ran, but scored nothing: most rounds ended by `{cause}`", cause=cause)
        return ""

    def _copies(self, entrant: Entrant) -> str:
        """Who else has handed in the same code. Only the teacher is told."""
        same = [each.name for each in self._entrants.values() if each.code == entrant.code]
        if not entrant.code or len(same) == 1:
            return ""
        same.remove(entrant.name)
        return _("its code is identical to that of {names}", names=fit(", ".join(same), 200))
