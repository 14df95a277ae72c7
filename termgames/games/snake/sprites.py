"""How the snake looks, and the things on its board."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from termgames.drawing.pixels import Art, Pixel, ball, bitmaps, from_centre
from termgames.drawing.sprite import Sprite
from termgames.drawing.style import BLACK, WHITE, Color, Style
from termgames.engine.grid import DIRECTIONS, OPPOSITE, Cell
from termgames.games.snake.body import Snake


class Skin(NamedTuple):
    scales: Color
    band: Color
    head: Color
    tail: Color
    letters: str = "C*"  # for the head and the body, where there is only ASCII
    mono: str = ""  # for all of it, where colour cannot tell it from another snake


# Colours from the first sixteen take half the bytes, and these are sent at every step.
GREEN = Skin(
    Color(2, "green", safe=6), Color(28, "green", safe=30),
    Color(10, "green", safe=14), Color(11, "yellow"),
)  # fmt: skip
_INK = Color(0, "black")
FOOD_COLOR, BLOCK_COLOR = Color(197, "red", safe=208), Color(172, "yellow")

_EYES = {"left": ": ", "right": " :", "up": "''", "down": ".."}
_POINTS = {"left": "◄", "right": "►", "up": "▲", "down": "▼"}
# Three quarters of a cell, so that a gap parts a coil; and for the console, a spine on a slab.
_JOINTS = {
    "left right": ("▆▆", "══"), "down up": ("█▌", "║ "), "down right": ("▆▆", "╔═"),
    "down left": ("▆▖", "╗ "), "right up": ("█▆", "╚═"), "left up": ("█▌", "╝ "),
}  # fmt: skip
_TIPS = {"left": ("▄▖", "─·"), "right": (" ▄", "·─"), "up": ("▀▘", "│ "), "down": ("▄▖", "│ ")}


def boxed(art: Art) -> Art:
    """The same, with a gap around it that lines up with the gaps beside the snake."""

    def smaller(x: int, y: int, side: int) -> Pixel:
        low, size = _box(side)
        return art(x - low, y - low, size) if low <= min(x, y) <= max(x, y) < low + size else None

    return smaller


def _box(side: int) -> tuple[int, int]:
    """Where the snake's width starts in a cell, and how many pixels it takes."""
    margin = (side + 2) // 8
    return (margin, side - 2 * margin) if margin else (0, max(1, side - 1))


def _in_limb(x: int, y: int, side: int, ways: Sequence[str], thinner: int = 0) -> bool:
    """Whether a pixel is in the middle of a cell, or on the way from there to a neighbour."""
    low, size = _box(side)
    low, high = low + thinner, low + size - thinner
    beyond = {"left": x < low, "right": x >= high, "up": y < low, "down": y >= high}
    outside = [way for way in DIRECTIONS if beyond[way]]
    return not outside or (len(outside) == 1 and outside[0] in ways)


@cache
def _segment(skin: Skin, ways: tuple[str, ...], odd: bool) -> Sprite:
    def art(x: int, y: int, side: int) -> Pixel:
        if side == 1:  # there is no room for a gap, so neighbouring runs differ in shade
            return skin.band if odd else skin.scales
        if side > 3 and _in_limb(x, y, side, ways, thinner=(_box(side)[1] - 1) // 2):
            return skin.band
        return skin.scales if _in_limb(x, y, side, ways) else None

    glyph, spine = _JOINTS[" ".join(sorted(ways))]
    return Sprite(
        glyph,
        skin.letters[1] + " ",
        Style(skin.scales),
        art,
        mono=skin.mono,
        console=(spine, Style(_INK, skin.scales)),
    )


@cache
def _tail(skin: Skin, way: str) -> Sprite:
    def art(x: int, y: int, side: int) -> Pixel:
        (from_tip, across), size = _forward(x, y, side, way), _box(side)[1]
        taper = min(size - 1, size - from_tip) // 2
        is_on_it = _in_limb(x, y, side, [way]) and min(across, size - 1 - across) >= taper
        return skin.tail if is_on_it else None

    glyph, spine = _TIPS[way]
    return Sprite(
        glyph,
        skin.letters[1] + " ",
        Style(skin.tail),
        art,
        mono=skin.mono,
        console=(spine, Style(_INK, skin.tail)),
    )


@cache
def _head(skin: Skin, way: str, alone: bool) -> Sprite:
    def art(x: int, y: int, side: int) -> Pixel:
        if not _in_limb(x, y, side, [] if alone else [OPPOSITE[way]]):
            return None
        (along, across), size = _forward(x, y, side, way), _box(side)[1]
        from_nose, from_edge, eye = size - 1 - along, min(across, size - 1 - across), size // 5
        if size < 3:
            return skin.head if from_nose else WHITE
        if from_nose == from_edge == 0:
            return None  # a pointed nose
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
    low, size = _box(side)
    along, across = (x - low, y - low) if way in ("left", "right") else (y - low, x - low)
    return along if way in ("right", "down") else size - 1 - along, across


def body(
    snake: Snake, cells: Sequence[Cell], heading: str = "right", skin: Skin = GREEN
) -> Iterator[tuple[Cell, Sprite]]:
    """Each part is joined to its neighbours, so that a coil can be followed."""
    ahead = None
    for cell, came in zip(cells, [*snake.steps(), None], strict=True):
        if ahead is None:
            yield cell, _head(skin, came or heading, came is None)
        elif came is None:
            yield cell, _tail(skin, ahead)
        else:
            yield (
                cell,
                _segment(skin, (ahead, OPPOSITE[came]), cell[came in ("left", "right")] % 2 == 1),
            )
        ahead = came


def _fruit(color: Color, light: Color, dark: Color) -> Art:
    def art(x: int, y: int, side: int) -> Pixel:
        if side > 3 and (x, y) == (side // 2, 0):
            return GREEN.head  # its leaf
        return ball(x, y, side, color, light, dark)

    return art


def _crate(x: int, y: int, side: int) -> Pixel:
    on_rim = side > 2 and (min(x, y) == 0 or max(x, y) == side - 1)
    return BLOCK_COLOR if on_rim or side < 3 or (x == y and side > 4) else Color(94, "")


FOOD = Sprite(
    "● ", "@ ", Style(FOOD_COLOR, bold=True),
    _fruit(FOOD_COLOR, Color(218, "red"), Color(161, "red", safe=166)),
)  # fmt: skip
BLOCK = Sprite("▒▒", "##", Style(BLOCK_COLOR), boxed(_crate))
_RED = Color(160, "red", safe=166)
_CROSS = bitmaps({"x": WHITE, "r": _RED}, "r", "xrx rxr xrx", "xrrx rxxr rxxr xrrx",
                 "xrrrx rxrxr rrxrr rxrxr xrrrx")  # fmt: skip
CRASH = Sprite("><", "XX", Style(WHITE, _RED, bold=True), _CROSS, stands_out=True)
GHOST = Skin(
    Color(240, "blue"), Color(238, "blue"), Color(247, "blue"), Color(240, "blue"), "c,", "··"
)
LADEN = GREEN._replace(tail=BLOCK_COLOR)  # while the tail is leaving blocks
_GOLD, _CYAN = Color(220, "yellow"), Color(51, "cyan", safe=231)
BONUS = Sprite(
    "♦♦", "$ ", Style(_GOLD, bold=True), _fruit(_GOLD, Color(230, "yellow"), Color(178, "yellow"))
)


def _dot(color: Color) -> Art:
    def art(x: int, y: int, side: int) -> Pixel:
        return color if _in_limb(x, y, side, [], (_box(side)[1] - 1) // 2) else None

    return art


def _ring(color: Color, whole: bool) -> Art:
    def art(x: int, y: int, side: int) -> Pixel:
        out = from_centre(x, y, side, side)
        if not whole:  # four studs, which leave what covers it in sight
            return (
                color
                if side > 2 and min(x, side - 1 - x) + min(y, side - 1 - y) < max(1, side // 4)
                else None
            )
        return color if side < 3 or 0.55 < out <= 1 else None

    return art


NEXT_FOOD = Sprite("· ", ". ", Style(FOOD_COLOR), _dot(Color(95, "red")))
MARK = Sprite("<>", "<>", Style(BLACK, WHITE), _dot(WHITE), stands_out=True)
RING = Sprite("()", "+ ", Style(_CYAN, bold=True), _ring(_CYAN, whole=True))
COVERED_RING = Sprite("", "", Style(bg=Color(30, "cyan")), _ring(_CYAN, whole=False))
