"""How the things on Snake's board look."""

from termgames.drawing.pixels import Art, Pixel, ball, bitmaps, from_centre
from termgames.drawing.sprite import Sprite
from termgames.drawing.style import BLACK, WHITE, Color, Style
from termgames.games.snake.art.skins import BLOCK_COLOR, GREEN, girth, in_limb

FOOD_COLOR = Color(197, "red", safe=208)


def _boxed(art: Art) -> Art:
    """The same art with a gap around it, which lines up with the gaps beside the snake."""

    def smaller(x: int, y: int, side: int) -> Pixel:
        low, size = girth(side)
        return art(x - low, y - low, size) if low <= min(x, y) <= max(x, y) < low + size else None

    return smaller


def _fruit(color: Color, light: Color, dark: Color) -> Art:
    def art(x: int, y: int, side: int) -> Pixel:
        if side > 3 and (x, y) == (side // 2, 0):
            return GREEN.head  # This is its leaf.
        return ball(x, y, side, color, light, dark)

    return art


def _crate(x: int, y: int, side: int) -> Pixel:
    on_rim = side > 2 and (min(x, y) == 0 or max(x, y) == side - 1)
    return BLOCK_COLOR if on_rim or side < 3 or (x == y and side > 4) else Color(94, "")


FOOD = Sprite(
    "● ", "@ ", Style(FOOD_COLOR, bold=True),
    _fruit(FOOD_COLOR, Color(218, "red"), Color(161, "red", safe=166)),
)  # fmt: skip
BLOCK = Sprite("▒▒", "##", Style(BLOCK_COLOR), _boxed(_crate))
_RED = Color(160, "red", safe=166)
_CROSS = bitmaps({"x": WHITE, "r": _RED}, "r", "xrx rxr xrx", "xrrx rxxr rxxr xrrx",
                 "xrrrx rxrxr rrxrr rxrxr xrrrx")  # fmt: skip
CRASH = Sprite("><", "XX", Style(WHITE, _RED, bold=True), _CROSS, stands_out=True)
_GOLD, _CYAN = Color(220, "yellow"), Color(51, "cyan", safe=231)
BONUS = Sprite(
    "♦♦", "$ ", Style(_GOLD, bold=True), _fruit(_GOLD, Color(230, "yellow"), Color(178, "yellow"))
)


def _dot(color: Color) -> Art:
    def art(x: int, y: int, side: int) -> Pixel:
        return color if in_limb(x, y, side, [], (girth(side)[1] - 1) // 2) else None

    return art


def _ring(color: Color, whole: bool) -> Art:
    def art(x: int, y: int, side: int) -> Pixel:
        if whole:
            return color if side < 3 or 0.55 < from_centre(x, y, side, side) <= 1 else None
        # Four studs leave what covers the ring in sight.
        from_corner = min(x, side - 1 - x) + min(y, side - 1 - y)
        return color if side > 2 and from_corner < max(1, side // 4) else None

    return art


NEXT_FOOD = Sprite("· ", ". ", Style(FOOD_COLOR), _dot(Color(95, "red")))
MARK = Sprite("<>", "<>", Style(BLACK, WHITE), _dot(WHITE), stands_out=True)
RING = Sprite("()", "+ ", Style(_CYAN, bold=True), _ring(_CYAN, whole=True))
COVERED_RING = Sprite("", "", Style(bg=Color(30, "cyan")), _ring(_CYAN, whole=False))
