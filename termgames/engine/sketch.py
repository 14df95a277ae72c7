"""A level as it is being drawn, and the shapes that can be drawn on it."""

from collections.abc import Iterable
from typing import NamedTuple

from termgames.engine.grid import Cell, around, flood


class Sketch(NamedTuple):
    """A level that may be unfinished. It never changes, so undo simply keeps the earlier ones."""

    rows: tuple[str, ...]
    name: str = ""
    body: str = ""  # A puzzle keeps its snake's digits here.
    above: tuple[str, ...] = ()  # These are the file's other lines, before and after the grid.
    below: tuple[str, ...] = ()

    @property
    def size(self) -> Cell:
        return len(self.rows[0]), len(self.rows)

    def at(self, cell: Cell) -> str:
        """A cell's character; "" outside the grid."""
        (x, y), (width, height) = cell, self.size
        return self.rows[y][x] if 0 <= x < width and 0 <= y < height else ""

    def with_cells(self, cells: Iterable[tuple[Cell, str]]) -> "Sketch":
        changed: dict[int, list[str]] = {}
        for (x, y), char in cells:
            if y not in changed:
                changed[y] = list(self.rows[y])
            changed[y][x] = char
        rows = ("".join(changed[y]) if y in changed else row for y, row in enumerate(self.rows))
        return self._replace(rows=tuple(rows))

    def region_of(self, start: Cell) -> list[Cell]:
        """The cells that are joined to this one, and like it."""
        char = self.at(start)
        return list(flood(start, lambda cell: (c for c in around(cell) if self.at(c) == char)))


def line(start: Cell, end: Cell) -> list[Cell]:
    across, down = end[0] - start[0], end[1] - start[1]
    steps = max(abs(across), abs(down), 1)
    return [
        (start[0] + round(across * step / steps), start[1] + round(down * step / steps))
        for step in range(steps + 1)
    ]


def box(start: Cell, end: Cell) -> list[Cell]:
    corners = (start[0], end[1]), (end[0], start[1])
    return [cell for corner in corners for far in (start, end) for cell in line(corner, far)]
