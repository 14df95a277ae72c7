"""From a mean score to a mark from 0 to 100."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from termgames.errors import BadInput
from termgames.i18n import _
from termgames.text import fit

TOP_MARK = 100


class Point(NamedTuple):
    score: float
    mark: float


Scale = Sequence[Point]


class Homework(NamedTuple):
    """A game's published scale, and the flags that it was set for. See docs/balance.md."""

    scale: Scale
    rounds: int
    max_turns: int
    # Where a score grows for as long as a round lasts, longer rounds need a scale of their own.
    longer_scale: Scale = ()

    def scale_for(self, max_turns: int | None) -> Scale:
        is_longer = max_turns is None or max_turns > self.max_turns
        return self.longer_scale if is_longer and self.longer_scale else self.scale


def _scale(marks_by_score: dict[int, int]) -> Scale:
    return [Point(score, mark) for score, mark in marks_by_score.items()]


HOMEWORK = {
    "snake": Homework(
        _scale({2000: 20, 12_400: 62, 14_400: 100}),
        rounds=800,
        max_turns=1500,
        longer_scale=_scale({2000: 20, 8000: 42, 29_000: 65, 35_000: 100}),
    ),
    "mastermind": Homework(_scale({52: 62, 68: 100}), rounds=1000, max_turns=100),
    "berg": Homework(_scale({400: 30, 850: 60, 1350: 100}), rounds=400, max_turns=5000),
}


def mark_for(mean: float, scale: Scale) -> float:
    """The mark on the straight lines from 0 through the points. Nothing exceeds the last."""
    for low, high in pairwise([Point(0, 0), *scale]):
        if mean <= high.score:
            share = max(0, mean - low.score) / (high.score - low.score)
            return round(low.mark + share * (high.mark - low.mark), 1)
    return float(scale[-1].mark)


def parse_scale(text: str) -> Scale:
    """The points of --scale. Raises BadInput."""
    try:
        pairs = [point.split(":") for point in text.split(",")]
        scale = [Point(float(score), float(mark)) for score, mark in pairs]
    except ValueError:
        message = _("--scale must be like 500:50,8000:100, not '{text}'")
        raise BadInput(message.format(text=fit(text, 40))) from None
    if scale[0] == (0, 0) and scale[1:]:
        del scale[0]
    for low, high in pairwise([Point(0, 0), *scale]):
        if not (low.score < high.score < math.inf and low.mark <= high.mark <= TOP_MARK):
            raise BadInput(_("--scale needs rising scores, and marks that rise from 0 to 100"))
    return scale
