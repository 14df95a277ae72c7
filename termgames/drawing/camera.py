"""Sprites, and drawing a board of them at any scale, with scrolling if it is too large.

At scale k a cell is k pixels wide and high: k columns, and k/2 rows.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import lru_cache, partial
from itertools import product, repeat

from termgames.drawing.canvas import Canvas, Row, Stroke, cells_in, paint
from termgames.drawing.pixels import Art, Pixel, half_block
from termgames.drawing.style import Look, Style, inverted
from termgames.text import fit, width

Cell = tuple[int, int]


TEXT_SCALE = 2  # A cell is then two characters, which say more than four pixels.


PORTRAIT_SCALE = 4  # Eight characters make a better face than sixteen pixels.


class Sprite:
    """The looks of one thing, as two characters and as pixels.

    With no background of its own, it takes that of what it stands on.
    """

    def __init__(
        self, glyph: str, ascii: str, style: Style, art: Art, *, mono: str = "",
        ascii_style: Style | None = None, console: tuple[str, Style] | None = None,
        stands_out: bool = False, portrait: tuple[str, str] | None = None,
    ) -> None:  # fmt: skip
        self.glyph, self.ascii, self.style, self.art = glyph, ascii, style, art
        self.mono = mono or glyph  # This is used when there is no colour.
        self.ascii_style = ascii_style or style
        self.console = console  # This is used on the Linux console, which lacks many glyphs.
        self.stands_out = stands_out  # Without colour, it is then inverted.
        self.portrait = portrait  # These are its two rows at PORTRAIT_SCALE.

    def tile(self, look: Look) -> tuple[str, Style]:
        glyph, style = self.glyph if look.colors else self.mono, self.style
        if look.ascii:
            glyph, style = self.ascii, self.ascii_style
        elif look.charset == "console" and self.console:
            glyph, style = self.console
        if not look.colors:
            style = Style(bold=style.bold or self.stands_out, reverse=self.stands_out)
        return glyph, style


Stack = tuple[Sprite, ...]  # This is all that is on one cell, from the ground up.


def as_text(stack: Stack, look: Look) -> tuple[str, Style]:
    glyph, style = stack[-1].tile(look)
    if not glyph:  # It only tints what is under it.
        glyph, under = as_text(stack[:-1], look)
        return glyph, under._replace(bg=style.bg) if look.colors else under._replace(reverse=True)
    if style.bg is None and not style.reverse and len(stack) > 1:
        style = style._replace(bg=as_text(stack[:-1], look)[1].bg)
    return glyph, style


@lru_cache(maxsize=256)
def as_pixels(stack: Stack, side: int) -> list[list[Pixel]]:
    def pixel(x: int, y: int) -> Pixel:
        return next(filter(None, (sprite.art(x, y, side) for sprite in reversed(stack))), None)

    return [[pixel(x, y) for x in range(side)] for y in range(side)]


def largest_scale(canvas: Canvas, cells: Cell) -> int:
    """The largest scale at which the whole board fits, or else the smallest that there is."""
    look = canvas.look
    scale = min(canvas.width // cells[0], 2 * canvas.height // cells[1], look.max_scale)
    if look.pixels and scale:
        return scale
    return max(TEXT_SCALE, scale - scale % 2)


def window_for(canvas: Canvas, cells: Cell, scale: int) -> Canvas:
    """The middle of a canvas, as large as the cells that fit in it."""
    columns, rows = min(cells[0], canvas.width // scale), min(cells[1], 2 * canvas.height // scale)
    return canvas.middle(columns * scale, -(-rows * scale // 2))


class Camera:
    """A window on a board. It keeps its picture, and paints only the cells that have changed."""

    def __init__(self, first: Cell, size: Cell) -> None:
        self.first, self.size = first, size
        self._origin, self._span, self._scale = first, size, TEXT_SCALE
        self._window = Canvas(0, 0, Look())
        self._rows: dict[int, Row] = {}
        self._strokes: list[Stroke] = []  # There is one for each of those rows.
        self._pixels: list[list[Pixel]] = []
        self._pieces: set[tuple[Cell, Sprite]] = set()
        self._painted_for: Hashable = None

    def draw(
        self, window: Canvas, scale: int, focus: Cell, ground: Callable[[Cell], Sprite],
        pieces: Iterable[tuple[Cell, Sprite]], scenery: Hashable = None,
    ) -> None:  # fmt: skip
        """Draw the board, with later pieces on top of earlier ones.

        What `ground` gives may change only when `scenery` does.
        """
        if (window, scale) != (self._window, self._scale):
            self._window, self._scale = window, scale
            self._span = (
                min(self.size[0], window.width // scale),
                min(self.size[1], 2 * window.height // scale),
            )
            self._origin = self._follow(0, focus), self._follow(1, focus)
        elif self._span != self.size:
            self._origin = self._follow(0, focus), self._follow(1, focus)
        in_order = list(pieces)
        before, self._pieces = self._pieces, set(in_order)
        if self._painted_for == (setting := (window, scale, self._origin, scenery)):
            changed: Iterable[Cell] = {cell for cell, _sprite in before ^ self._pieces}
        else:
            self._painted_for, changed = setting, product(*self._in_sight())
            self._rows = paint((), range(window.height), window.width)
            self._strokes = [self._stroke(y) for y in self._rows]
            self._pixels = [[None] * window.width for _row in range(2 * window.height)]
        self._repaint(changed, ground, in_order)
        window.strokes += self._strokes

    def label(self, cell: Cell, text: str, style: Style, shift: int = 0) -> None:
        """Write a few characters on a cell, or from it onwards, if they are all in sight."""
        x, y = self._place(cell)
        x += max(0, self._scale - len(text)) // 2 + shift
        if 0 <= x <= self._window.width - len(text) and 0 <= y < self._window.height:
            behind = self._rows[y][1][x].bg
            self._window.put(
                x, y, text, style if style.bg or style.reverse else style._replace(bg=behind)
            )

    def name_tag(self, cell: Cell, text: str, style: Style) -> None:
        """Write a name above a cell, or below it at the window's top."""
        x, y = self._place(cell)
        if 0 <= x < self._window.width and 0 <= y < self._window.height:
            rise = max(1, self._scale // 2)
            x = max(0, min(x + (self._scale - width(text)) // 2, self._window.width - width(text)))
            text = fit(text, self._window.width)
            self._window.put(x, y - rise if y >= rise else y + rise, text, inverted(style))

    def tag(self, cell: Cell, char: str, style: Style) -> None:
        """Name a piece that is a single pixel, on a bare spot beside it, if there is one."""
        (x, y), (left, top) = self._place(cell), self._origin
        for column, row in (x, y - 1), (x, y + 1), (x - 1, y), (x + 1, y):
            cells = [(left + column, top + 2 * row + half) for half in (0, 1)]
            is_inside = 0 <= column < self._window.width and 0 <= row < self._window.height
            is_even = is_inside and self._rows[row][0][column] == " "
            if is_even and all(cell not in cells for cell, _sprite in self._pieces):
                self.label(cells[0], char, style)
                return

    def point_to(self, cell: Cell, style: Style) -> None:
        """Mark the window's edge in the direction of a cell that is out of sight."""
        if self._span == self.size:
            return
        x, y = (
            max(self._origin[axis], min(cell[axis], self._origin[axis] + self._span[axis] - 1))
            for axis in (0, 1)
        )
        if x != cell[0]:
            self.label((x, y), "◄◄" if cell[0] < x else "►►", style)
        elif y != cell[1]:
            self.label((x, y), "▲▲" if cell[1] < y else "▼▼", style)

    def on_click(self, click: Callable[[Cell], object]) -> None:
        """Have a click on any cell in sight call a function with that cell."""
        window, scale, (left, top) = self._window, self._scale, self._origin
        for x, y in product(range(window.width), range(window.height)):
            cell = left + x // scale, top + 2 * y // scale
            window.hotspots[window.left + x, window.top + y] = partial(click, cell)

    def column_of(self, cell: Cell) -> int:
        """The column of the whole frame that a cell is drawn in."""
        return self._window.left + self._place(cell)[0]

    def _place(self, cell: Cell) -> Cell:
        scale, (left, top) = self._scale, self._origin
        return (cell[0] - left) * scale, ((cell[1] - top) * scale + (scale - 1) // 2) // 2

    def _in_sight(self) -> tuple[range, range]:
        (left, top), (columns, rows) = self._origin, self._span
        return range(left, left + columns), range(top, top + rows)

    def _repaint(
        self, cells: Iterable[Cell], ground: Callable[[Cell], Sprite],
        pieces: list[tuple[Cell, Sprite]],
    ) -> None:  # fmt: skip
        (columns, rows), scale = self._in_sight(), self._scale
        stacks: dict[Cell, Stack] = {
            cell: (ground(cell),) for cell in cells if cell[0] in columns and cell[1] in rows
        }
        for cell, sprite in pieces:
            if cell in stacks:
                stacks[cell] += (sprite,)
        is_text = scale == TEXT_SCALE or not self._window.look.pixels
        paint_cell, touched = self._write if is_text else self._paint, set[int]()
        for (x, y), stack in stacks.items():
            touched.update(paint_cell((x - columns.start) * scale, (y - rows.start) * scale, stack))
        for y in touched:
            self._strokes[y] = self._stroke(y)

    def _stroke(self, y: int) -> Stroke:
        chars, styles = self._rows[y]
        return self._window.top + y, self._window.left, chars.copy(), styles.copy()

    def _write(self, x: int, y: int, stack: Stack) -> range:
        """Paint a cell in characters, and return the rows that it is on."""
        rows, end = range(y // 2, (y + self._scale) // 2), x + self._scale
        chars, styles = _tile(stack, self._window.look, self._scale)
        for row in rows:
            self._rows[row][0][x:end], self._rows[row][1][x:end] = chars, styles
        return rows

    def _paint(self, x: int, y: int, stack: Stack) -> range:
        """Paint a cell in pixels, and return the rows that it is on."""
        scale, colors = self._scale, repeat(self._window.look.colors)
        across, rows = slice(x, x + scale), range(y // 2, (y + scale + 1) // 2)
        for row, pixels in enumerate(as_pixels(stack, scale), y):
            self._pixels[row][across] = pixels
        for row in rows:
            upper, lower = self._pixels[2 * row][across], self._pixels[2 * row + 1][across]
            chars, styles = self._rows[row]
            chars[across], styles[across] = zip(*map(half_block, upper, lower, colors), strict=True)
        if scale == PORTRAIT_SCALE and stack[-1].portrait:
            for row, text in zip(rows, stack[-1].portrait, strict=True):
                self._rows[row][0][across] = text
                self._rows[row][1][across] = [stack[-1].style] * scale
        return rows

    def _follow(self, axis: int, focus: Cell) -> int:
        # Jumping now and then sends far less than scrolling at every step.
        span, origin, first = self._span[axis], self._origin[axis], self.first[axis]
        if not span // 4 <= focus[axis] - origin < span - span // 4:
            origin = focus[axis] - span // 2
        return max(first, min(origin, first + self.size[axis] - span))


@lru_cache(maxsize=256)
def _tile(stack: Stack, look: Look, scale: int) -> tuple[Sequence[str], Sequence[Style]]:
    glyph, style = as_text(stack, look)
    return cells_in(glyph * (scale // 2), look.charset), (style,) * scale


def draw_still(
    canvas: Canvas, camera: Camera, ground: Callable[[Cell], Sprite],
    pieces: Iterable[tuple[Cell, Sprite]] = (), focus: Cell = (0, 0), least_scale: int = 1,
) -> None:  # fmt: skip
    """Draw a board that does not move, as large as fits."""
    scale = max(least_scale, largest_scale(canvas, camera.size))
    camera.draw(window_for(canvas, camera.size, scale), scale, focus, ground, pieces)
