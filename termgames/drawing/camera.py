"""Drawing a grid of cells, and scrolling one that is larger than the window."""

from collections.abc import Callable, Hashable

from termgames.drawing.canvas import Canvas
from termgames.drawing.style import Look, Style
from termgames.engine.grid import Cell

Tile = tuple[str, Style]  # two columns; narrow cells show the first


class Camera:
    def __init__(self, first: Cell, size: Cell) -> None:
        self.first, self.size = first, size
        self.origin = first
        self.cell_width = 2
        self._window = self._scenery = Canvas(0, 0, Look())
        self._painted_for: Hashable = None

    def aim(self, window: Canvas, focus: Cell, cell_width: int = 2) -> None:
        """Start a frame in `window`, with `focus` well inside it."""
        self._window, self.cell_width = window, cell_width
        self.origin = self._follow(0, focus), self._follow(1, focus)

    def scenery(self, tile: Callable[[Cell], Tile], variant: Hashable = None) -> None:
        """Draw what never moves. It is painted once for each variant, and then copied."""
        look, step = self._window.look, self.cell_width
        if self._painted_for != (look, step, variant):
            self._painted_for = look, step, variant
            self._scenery = Canvas(self.size[0] * step, self.size[1], look)
            for y in range(self.size[1]):
                for x in range(self.size[0]):
                    glyph, style = tile((x + self.first[0], y + self.first[1]))
                    self._scenery.put(x * step, y, glyph[:step], style)
        x, y = self.origin[0] - self.first[0], self.origin[1] - self.first[1]
        self._window.paste(self._scenery, x * step, y)

    def put(self, cell: Cell, tile: Tile) -> None:
        x, y = (cell[0] - self.origin[0]) * self.cell_width, cell[1] - self.origin[1]
        if 0 <= x <= self._window.width - self.cell_width and 0 <= y < self._window.height:
            self._window.put(x, y, tile[0][: self.cell_width], tile[1])

    def label(self, cell: Cell, text: str, style: Style) -> None:
        """Write a few characters from a cell onwards, if they are all in sight."""
        x, y = (cell[0] - self.origin[0]) * self.cell_width, cell[1] - self.origin[1]
        if 0 <= x <= self._window.width - len(text) and 0 <= y < self._window.height:
            self._window.put(x, y, text, style)

    def point_to(self, cell: Cell, style: Style) -> None:
        """Mark the window's edge in the direction of a cell that is out of sight."""
        x, y = (
            max(self.origin[axis], min(cell[axis], self.origin[axis] + self._span(axis) - 1))
            for axis in (0, 1)
        )
        if x != cell[0]:
            self.put((x, y), ("◄◄" if cell[0] < x else "►►", style))
        elif y != cell[1]:
            self.put((x, y), ("▲▲" if cell[1] < y else "▼▼", style))

    def column_of(self, cell: Cell) -> int:
        """Where a cell is in the whole frame."""
        return self._window.left + (cell[0] - self.origin[0]) * self.cell_width

    def _span(self, axis: int) -> int:
        return self._window.height if axis else self._window.width // self.cell_width

    def _follow(self, axis: int, focus: Cell) -> int:
        # Jumping now and then sends far less than scrolling at every step.
        span, origin, first = self._span(axis), self.origin[axis], self.first[axis]
        if not span // 4 <= focus[axis] - origin < span - span // 4:
            origin = focus[axis] - span // 2
        return max(first, min(origin, first + self.size[axis] - span))
