"""Drawing a board of square cells at any scale, and scrolling one that is larger than its window.

At scale k a cell is k pixels wide and high: k columns, and k/2 rows.
"""

from collections.abc import Callable, Hashable, Iterable
from itertools import product, repeat

from termgames.drawing.canvas import Canvas
from termgames.drawing.pixels import Pixel, half_block
from termgames.drawing.sprite import PORTRAIT_SCALE, TEXT_SCALE, Sprite, Stack, as_pixels, as_text
from termgames.drawing.style import Look, Style

Cell = tuple[int, int]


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
        self._window = self._picture = Canvas(0, 0, Look())
        self._pixels: list[list[Pixel]] = []
        self._pieces: dict[Cell, Stack] = {}
        self._painted_for: Hashable = None

    def draw(
        self, window: Canvas, scale: int, focus: Cell, ground: Callable[[Cell], Sprite],
        pieces: Iterable[tuple[Cell, Sprite]], scenery: Hashable = None,
    ) -> None:  # fmt: skip
        """Draw the board, with later pieces on top of earlier ones.

        What `ground` gives may change only when `scenery` does.
        """
        self._window, self._scale = window, scale
        self._span = (
            min(self.size[0], window.width // scale),
            min(self.size[1], 2 * window.height // scale),
        )
        self._origin = left, top = self._follow(0, focus), self._follow(1, focus)
        columns, rows = range(left, left + self._span[0]), range(top, top + self._span[1])
        stacks: dict[Cell, Stack] = {}
        for cell, sprite in pieces:
            if cell[0] in columns and cell[1] in rows:
                stacks[cell] = (*stacks.get(cell, ()), sprite)
        changed: Iterable[Cell] = {cell for cell, _stack in stacks.items() ^ self._pieces.items()}
        if self._painted_for != (setting := (window.look, scale, columns, rows, scenery)):
            self._painted_for, changed = setting, product(columns, rows)
            self._picture = Canvas(window.width, window.height, window.look)
            self._pixels = [[None] * window.width for _row in range(2 * window.height)]
        paint = self._paint if window.look.pixels and scale != TEXT_SCALE else self._write
        for cell in changed:
            x, y = (cell[0] - left) * scale, (cell[1] - top) * scale
            paint(x, y, (ground(cell), *stacks.get(cell, ())))
        self._pieces = stacks
        window.paste(self._picture)

    def label(self, cell: Cell, text: str, style: Style) -> None:
        """Write a few characters on a cell, or from it onwards, if they are all in sight."""
        x, y = self._place(cell)
        x += max(0, self._scale - len(text)) // 2
        if 0 <= x <= self._window.width - len(text) and 0 <= y < self._window.height:
            behind = self._picture.styles[y][x].bg
            self._window.put(
                x, y, text, style if style.bg or style.reverse else style._replace(bg=behind)
            )

    def tag(self, cell: Cell, char: str, style: Style) -> None:
        """Name a piece that is a single pixel, on a bare spot beside it, if there is one."""
        (x, y), (left, top) = self._place(cell), self._origin
        for column, row in (x, y - 1), (x, y + 1), (x - 1, y), (x + 1, y):
            cells = [(left + column, top + 2 * row + half) for half in (0, 1)]
            is_inside = 0 <= column < self._window.width and 0 <= row < self._window.height
            is_even = is_inside and self._picture.chars[row][column] == " "
            if is_even and self._pieces.keys().isdisjoint(cells):
                self.label(cells[0], char, style)
                return

    def point_to(self, cell: Cell, style: Style) -> None:
        """Mark the window's edge in the direction of a cell that is out of sight."""
        x, y = (
            max(self._origin[axis], min(cell[axis], self._origin[axis] + self._span[axis] - 1))
            for axis in (0, 1)
        )
        if x != cell[0]:
            self.label((x, y), "◄◄" if cell[0] < x else "►►", style)
        elif y != cell[1]:
            self.label((x, y), "▲▲" if cell[1] < y else "▼▼", style)

    def column_of(self, cell: Cell) -> int:
        """The column of the whole frame that a cell is drawn in."""
        return self._window.left + self._place(cell)[0]

    def _place(self, cell: Cell) -> Cell:
        scale, (left, top) = self._scale, self._origin
        return (cell[0] - left) * scale, ((cell[1] - top) * scale + (scale - 1) // 2) // 2

    def _write(self, x: int, y: int, stack: Stack) -> None:
        glyph, style = as_text(stack, self._window.look)
        copies = self._scale // 2
        for row in range(y // 2, y // 2 + copies):
            self._picture.put(x, row, glyph * copies, style)

    def _paint(self, x: int, y: int, stack: Stack) -> None:
        scale, picture, colors = self._scale, self._picture, repeat(self._window.look.colors)
        across = slice(x, x + scale)
        for row, pixels in enumerate(as_pixels(stack, scale), y):
            self._pixels[row][across] = pixels
        for row in range(y // 2, (y + scale + 1) // 2):
            upper, lower = self._pixels[2 * row][across], self._pixels[2 * row + 1][across]
            blocks = map(half_block, upper, lower, colors)
            picture.chars[row][across], picture.styles[row][across] = zip(*blocks, strict=True)
        if scale == PORTRAIT_SCALE and stack[-1].portrait:
            for row, text in enumerate(stack[-1].portrait, y // 2):
                picture.put(x, row, text, stack[-1].style)

    def _follow(self, axis: int, focus: Cell) -> int:
        # Jumping now and then sends far less than scrolling at every step.
        span, origin, first = self._span[axis], self._origin[axis], self.first[axis]
        if not span // 4 <= focus[axis] - origin < span - span // 4:
            origin = focus[axis] - span // 2
        return max(first, min(origin, first + self.size[axis] - span))


def draw_still(
    canvas: Canvas, camera: Camera, ground: Callable[[Cell], Sprite],
    pieces: Iterable[tuple[Cell, Sprite]] = (), focus: Cell = (0, 0), least_scale: int = 1,
) -> None:  # fmt: skip
    """Draw a board that does not move, as large as fits."""
    scale = max(least_scale, largest_scale(canvas, camera.size))
    camera.draw(window_for(canvas, camera.size, scale), scale, focus, ground, pieces)
