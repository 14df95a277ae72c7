"""The walls that each stage brings. Records depend on them, so they never change."""

from typing import NamedTuple

from termgames.engine.grid import Cell
from termgames.i18n import N_

_WIDTH, _HEIGHT = 28, 18  # The plans are drawn for this size, and other fields stretch them.
_SMALLEST = 16, 12  # A smaller field stays open.

Bar = tuple[int, int, int, int]  # A bar is given by its left, top, right and bottom cells.


class WallPlan(NamedTuple):
    name: str
    bars: tuple[Bar, ...]


def _turned(*bars: Bar) -> tuple[Bar, ...]:
    """The bars, and their images after half a turn."""
    images = [(27 - right, 17 - low, 27 - left, 17 - top) for left, top, right, low in bars]
    return *bars, *images


def _mirrored(*bars: Bar) -> tuple[Bar, ...]:
    """The bars, and their images in the other three quarters."""
    return _turned(*bars, *((27 - right, top, 27 - left, low) for left, top, right, low in bars))


_TREES = [(x + y % 2 * 2, y) for x in range(2, 26, 4) for y in range(2, 18, 3)]
_STAIRS = [(x + step, 3 + step) for x in (3, 15) for step in range(6)]
PLANS = (
    WallPlan(N_("Open field"), ()),
    WallPlan(N_("Boulders"), _mirrored((5, 4, 8, 5))),
    WallPlan(N_("Crossroads"), _mirrored((3, 8, 9, 8), (13, 2, 13, 5))),
    WallPlan(N_("Lanes"), _turned((3, 3, 21, 3), (6, 7, 24, 7))),
    WallPlan(N_("Lagoon"), _mirrored((6, 4, 11, 4), (6, 4, 6, 6), (12, 8, 13, 8))),
    WallPlan(N_("Forest"), tuple((x, y, x, y) for x, y in _TREES)),
    WallPlan(N_("Four rooms"),
             _turned((0, 8, 4, 8), (8, 8, 13, 8), (13, 0, 13, 2), (13, 6, 13, 9))),
    WallPlan(N_("Switchbacks"), _turned((4, 0, 4, 11), (10, 6, 10, 17))),
    WallPlan(N_("Stairs"), _turned(*((x, y, x + 1, y) for x, y in _STAIRS))),
    WallPlan(N_("Whirlpool"), _turned((3, 2, 20, 2), (3, 2, 3, 11), (7, 6, 16, 6), (7, 6, 7, 12))),
)  # fmt: skip


def plan_of(stage: int) -> WallPlan:
    """A stage's plan. After the last they come round again, without the open field."""
    return PLANS[stage - 1 if stage <= len(PLANS) else 1 + (stage - 2) % (len(PLANS) - 1)]


def walls_of(stage: int, width: int, height: int) -> set[Cell]:
    if width < _SMALLEST[0] or height < _SMALLEST[1]:
        return set()
    return {
        (x, y)
        for left, top, right, bottom in plan_of(stage).bars
        for x in range(left * (width - 1) // (_WIDTH - 1), right * (width - 1) // (_WIDTH - 1) + 1)
        for y in range(
            top * (height - 1) // (_HEIGHT - 1), bottom * (height - 1) // (_HEIGHT - 1) + 1
        )
    }
