"""How pegs look, at each size."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from termgames.drawing.canvas import Canvas
from termgames.drawing.pixels import Pixel, draw_pixels, from_centre
from termgames.drawing.style import BLACK, MUTED, PLAIN, STRONG, WHITE, Color, Look, Style, inverted
from termgames.games.mastermind.codes import ASCII_KEY_PEGS, DIGITS, KEY_PEGS, Answer

Click = Callable[[], object] | None

_PEGS = (
    Style(WHITE, Color(160, "red", safe=130)),
    Style(BLACK, Color(220, "yellow", safe=227)),
    Style(BLACK, Color(40, "green", safe=36)),
    Style(WHITE, Color(27, "blue", safe=25)),
    Style(WHITE, Color(129, "magenta", safe=96)),
    Style(BLACK, Color(51, "cyan", safe=117)),
    Style(BLACK, Color(208, "white", safe=214)),
    Style(Color(16, "magenta"), Color(218, "white")),
    Style(Color(231, "yellow"), Color(94, "black", safe=238)),
    Style(Color(16, "cyan"), Color(250, "black")),
)
SLAB, _HOLE, COVER = Color(236, ""), Color(233, ""), Color(60, "blue")
# Key pegs sit on a tray of their own, so that black and white show on any background.
_TRAY = Color(137, "cyan")
BLACK_KEY, WHITE_KEY = Style(BLACK, _TRAY), Style(WHITE, _TRAY, bold=True)


class Size(NamedTuple):
    """A peg's columns, and the rows from one guess to the next."""

    width: int
    pitch: int

    @property
    def rows(self) -> int:
        return 1 if self.width == 3 else 3 if self.width <= 7 else 5

    @property
    def step(self) -> int:
        """Columns from one hole to the next, with space for the cursor."""
        return self.width + (1 if self.pitch == 1 else 2)

    @property
    def key_width(self) -> int:
        return 6 if self.pitch > 3 else 2


TINY, SMALL, ROUND = Size(3, 1), Size(3, 2), Size(5, 3)
LARGE = Size(11, 6), Size(9, 5), Size(7, 4)


def on_slab(style: Style, look: Look) -> Style:
    if not has_slab(look):
        return style
    return style if style.bg else Style(style.fg or WHITE, SLAB, style.bold, style.reverse)


def has_slab(look: Look) -> bool:
    return look.colors == 256 and not look.ascii


def draw_peg(
    canvas: Canvas, x: int, y: int, color: int | None, size: Size = SMALL, click: Click = None
) -> None:
    """Draw a peg, or an empty hole, with its middle on row `y`."""
    look = canvas.look
    label = "·" if color is None else DIGITS[color] if look.labels or look.colors < 256 else " "
    style = on_slab(MUTED, look) if color is None else _PEGS[color] if look.colors else STRONG
    if size.rows > 1:
        fill = _HOLE if color is None else style.bg
        _draw_disc(canvas, x, y, size, fill, SLAB, click, shrink=2 if color is None else 0)
        canvas.put(x + size.width // 2, y, label, Style(style.fg, fill, bold=True), click)
    elif color is None or (look.ascii and look.colors):
        canvas.put(x, y, f" {label} ", style, click)
    else:
        canvas.put(x, y, f"({label})", style, click)


def draw_code(canvas: Canvas, x: int, y: int, code: Sequence[int | None], size: Size) -> None:
    for hole, color in enumerate(code):
        draw_peg(canvas, x + size.step * hole, y, color, size)


def draw_cover(canvas: Canvas, x: int, y: int, holes: int, size: Size) -> None:
    """Draw the shield that hides the secret."""
    columns, look = size.step * (holes - 1) + size.width, canvas.look
    style = Style(WHITE, COVER, bold=True) if look.colors else inverted(PLAIN)
    canvas.put(x, y, " " * columns, style)
    if size.rows > 1:
        _draw_plate(canvas, x, y, columns, size, COVER)
    for hole in range(holes):
        canvas.put(x + size.step * hole + size.width // 2, y, "?", style)


def key_glyphs(look: Look) -> tuple[str, str, str]:
    return ASCII_KEY_PEGS if look.ascii else KEY_PEGS


def draw_keys(canvas: Canvas, x: int, y: int, keys: Answer, holes: int, size: Size = SMALL) -> int:
    """Draw an answer's key pegs, and return the column after them."""
    end = x + 1 + size.key_width * holes
    if size.rows > 1:
        _draw_plate(canvas, x, y, end - x, size if size.key_width > 2 else Size(3, 3), _TRAY)
    _black, white, empty = glyphs = key_glyphs(canvas.look)
    canvas.put(x, y, " ", BLACK_KEY)
    for hole, glyph in enumerate(keys.pegs(holes, glyphs)):
        left, style = x + 1 + size.key_width * hole, WHITE_KEY if glyph == white else BLACK_KEY
        if size.key_width > 2 and glyph != empty:
            _draw_disc(canvas, left, y, ROUND, style.fg, _TRAY)
        else:
            canvas.put(left + size.key_width // 2 - 1, y, f"{glyph} ", style)
    return end


def _draw_disc(
    canvas: Canvas, x: int, y: int, size: Size, fill: Pixel, behind: Pixel, click: Click = None,
    shrink: int = 0,
) -> None:  # fmt: skip
    # A pixel is a little taller than it is wide, in most fonts.
    width, height = size.width - shrink, size.width - 1 - shrink
    top, left = size.rows - height // 2, shrink // 2
    pixels = [
        [fill if from_centre(column - left, row - top, width, height) <= 1.02 else behind
         for column in range(size.width)]
        for row in range(2 * size.rows)
    ]  # fmt: skip
    draw_pixels(canvas, x, y - size.rows // 2, pixels, click)


def _draw_plate(canvas: Canvas, x: int, y: int, columns: int, size: Size, color: Color) -> None:
    height = size.width - 1
    margin = size.rows - height // 2
    rows = [SLAB] * margin + [color] * height + [SLAB] * margin
    draw_pixels(canvas, x, y - size.rows // 2, [[each] * columns for each in rows])
