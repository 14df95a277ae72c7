"""The sparks that mark an event on a board. Each event has its own shape and colour."""

from typing import NamedTuple

from termgames.drawing.style import Color, Style

_CROSS = (1, 0), (-1, 0), (0, 1), (0, -1)
_CORNERS = (0.8, 0.8), (-0.8, 0.8), (0.8, -0.8), (-0.8, -0.8)
_BETWEEN = tuple(
    (x * across, y * down) for x, y in _CORNERS for across, down in ((1.6, 0.6), (0.6, 1.6))
)
_UPWARDS = (0, -1), (0.5, -0.9), (-0.5, -0.9), (1, -0.5), (-1, -0.5)


class Effect(NamedTuple):
    style: Style
    rays: tuple[tuple[float, float], ...]
    glyphs: str  # There is one for each phase.
    distances: tuple[float, ...]  # Each phase has its distance, in cells.
    phase_ms: int = 70


def _bright(number: int, basic: str) -> Style:
    return Style(Color(number, basic), bold=True)


BITE = Effect(_bright(210, "red"), _CORNERS, "••··", (1, 1.5, 2, 2.2))
COIN = Effect(_bright(229, "yellow"), _CROSS, "++··", (1.3, 1.8, 2.2, 2.4))
CATCH = Effect(_bright(183, "magenta"), _CROSS + _CORNERS, "··xxXX", (4, 3.4, 2.8, 2.2, 1.7, 1.4))
CRASH = Effect(
    _bright(209, "red"),
    _CROSS + _CORNERS + _BETWEEN,
    "##**++··",
    (1.3, 1.8, 2.3, 2.8, 3.2, 3.5, 3.8, 4),
)
STAR = Effect(_bright(226, "yellow"), _UPWARDS, "*****++·", (1.3, 2, 2.7, 3.3, 3.8, 4.2, 4.5, 4.7))
