"""How a snake looks, at every scale."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from termgames.drawing.pixels import Art, Pixel
from termgames.drawing.sprite import Sprite
from termgames.drawing.style import BLACK, WHITE, Color, Style
from termgames.engine.grid import DIRECTIONS, OPPOSITE, Cell
from termgames.games.snake.encoding import Snake


class Skin(NamedTuple):
    scales: Color
    band: Color
    head: Color
    tail: Color
    letters: str = "C*"  # These are the head and the body where there is only ASCII.
    mono: str = ""  # This is the whole snake where colour cannot tell it from another.


# Colours from the first sixteen take half the bytes, and these are sent at every step.
GREEN = Skin(
    Color(2, "green", safe=6), Color(28, "green", safe=30),
    Color(10, "green", safe=14), Color(11, "yellow"),
)  # fmt: skip
GHOST = Skin(
    Color(240, "blue"), Color(238, "blue"), Color(247, "blue"), Color(240, "blue"), "c,", "··"
)
BLOCK_COLOR = Color(172, "yellow")
LADEN = GREEN._replace(tail=BLOCK_COLOR)  # This is worn while the tail is leaving blocks.
_INK = Color(0, "black")


def _skin(
    number: int, basic: str, scales: int, band: int, head: int, safe: int | None = None
) -> Skin:
    body, dark, light = (Color(shade, basic, safe) for shade in (scales, band, head))
    return Skin(body, dark, light, dark, "C" + "*o+="[number - 1], mono=f"{number}{number}")


SEATS = (
    _skin(1, "green", 34, 28, 46, safe=32), _skin(2, "yellow", 208, 166, 214),
    _skin(3, "cyan", 44, 37, 87, safe=250), _skin(4, "magenta", 170, 127, 213),
)  # fmt: skip


_LANE_AXIS = {"left": 1, "right": 1, "up": 0, "down": 0}
_EYES = {"left": ": ", "right": " :", "up": "''", "down": ".."}
_POINTS = {"left": "◄", "right": "►", "up": "▲", "down": "▼"}
# A joint fills three quarters of a cell, so that a gap parts a coil. The second is for the console.
_JOINTS = {
    "left right": ("▆▆", "══"), "down up": ("█▌", "║ "), "down right": ("▆▆", "╔═"),
    "down left": ("▆▖", "╗ "), "right up": ("█▆", "╚═"), "left up": ("█▌", "╝ "),
}  # fmt: skip
_TIPS = {"left": ("▄▖", "─·"), "right": (" ▄", "·─"), "up": ("▀▘", "│ "), "down": ("▄▖", "│ ")}


def girth(side: int) -> tuple[int, int]:
    """Where the snake's width starts in a cell, and how many pixels it takes."""
    margin = (side + 2) // 8
    return (margin, side - 2 * margin) if margin else (0, max(1, side - 1))


def in_limb(x: int, y: int, side: int, ways: Sequence[str], thinner: int = 0) -> bool:
    """Whether a pixel is in the middle of a cell, or on the way from there to a neighbour."""
    low, size = girth(side)
    low, high = low + thinner, low + size - thinner
    beyond = {"left": x < low, "right": x >= high, "up": y < low, "down": y >= high}
    outside = [way for way in DIRECTIONS if beyond[way]]
    return not outside or (len(outside) == 1 and outside[0] in ways)


def _segment(skin: Skin, ways: tuple[str, ...], odd: bool) -> Sprite:
    def art(x: int, y: int, side: int) -> Pixel:
        if side == 1:  # There is no space for a gap, so neighbouring runs differ in shade.
            return skin.band if odd else skin.scales
        if side > 3 and in_limb(x, y, side, ways, thinner=(girth(side)[1] - 1) // 2):
            return skin.band
        return skin.scales if in_limb(x, y, side, ways) else None

    return _trunk(skin, skin.scales, art, *_JOINTS[" ".join(sorted(ways))])


@cache
def _tail(skin: Skin, way: str) -> Sprite:
    def art(x: int, y: int, side: int) -> Pixel:
        (from_tip, across), size = _forward(x, y, side, way), girth(side)[1]
        taper = min(size - 1, size - from_tip) // 2
        is_on_it = in_limb(x, y, side, [way]) and min(across, size - 1 - across) >= taper
        return skin.tail if is_on_it else None

    return _trunk(skin, skin.tail, art, *_TIPS[way])


def _trunk(skin: Skin, color: Color, art: Art, glyph: str, spine: str) -> Sprite:
    ascii, console = skin.letters[1] + " ", (spine, Style(_INK, color))
    return Sprite(glyph, ascii, Style(color), art, mono=skin.mono, console=console)


@cache
def _head(skin: Skin, way: str, alone: bool) -> Sprite:
    def art(x: int, y: int, side: int) -> Pixel:
        if not in_limb(x, y, side, [] if alone else [OPPOSITE[way]]):
            return None
        (along, across), size = _forward(x, y, side, way), girth(side)[1]
        from_nose, from_edge, eye = size - 1 - along, min(across, size - 1 - across), size // 5
        if size < 3:
            return skin.head if from_nose else WHITE
        if from_nose == from_edge == 0:
            return None  # This makes the nose pointed.
        is_eye = 0 < from_nose <= max(1, eye) + (size > 5) and eye <= from_edge < max(1, 2 * eye)
        return (BLACK if eye else WHITE) if is_eye else skin.head

    style, ascii_style = Style(_INK, skin.head), Style(skin.scales, bold=True)
    return Sprite(
        _EYES[way],
        skin.letters[0] + " ",
        style,
        art,
        mono=skin.mono or _POINTS[way] * 2,
        ascii_style=ascii_style,
    )


def _forward(x: int, y: int, side: int, way: str) -> tuple[int, int]:
    """A pixel's place in the snake's width: how far along that way, and how far across."""
    low, size = girth(side)
    along, across = (x - low, y - low) if way in ("left", "right") else (y - low, x - low)
    return along if way in ("right", "down") else size - 1 - along, across


def body(
    snake: Snake, cells: Iterable[Cell], heading: str = "right", skin: Skin = GREEN
) -> list[tuple[Cell, Sprite]]:
    """The sprites of a snake. Each part is joined to its neighbours, so a coil can be followed."""
    (head, *rest), steps, segments = cells, snake.steps(), _segments(skin)
    if not steps:
        return [(head, _head(skin, heading, True))]
    trunk = [
        (cell, segments[ahead, came, cell[_LANE_AXIS[came]] % 2])
        for cell, ahead, came in zip(rest, steps, steps[1:], strict=False)
    ]
    return [(head, _head(skin, steps[0], False)), *trunk, (rest[-1], _tail(skin, steps[-1]))]


@cache
def _segments(skin: Skin) -> dict[tuple[str, str, int], Sprite]:
    """A segment by the way that it goes on, the way that it came, and whether its lane is odd."""
    return {
        (ahead, came, odd): _segment(skin, (ahead, OPPOSITE[came]), bool(odd))
        for ahead, came, odd in product(DIRECTIONS, DIRECTIONS, (0, 1))
        if ahead != OPPOSITE[came]
    }
