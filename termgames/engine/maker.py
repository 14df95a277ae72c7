"""What a mode gives the editor: its palette, its file format, its picture and its check."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from termgames.drawing.sprites import Sprite
from termgames.engine.grid import (
    Cell,
    around,
    check_size,
    find,
    flood,
    has_word,
    plain_lines,
    too_large,
)
from termgames.engine.levels import MAX_MIB, Level, LevelFormat
from termgames.engine.options import MAX_SIDE
from termgames.engine.work import Work
from termgames.errors import BadInput
from termgames.files import BadLine, Lines, numbered_lines
from termgames.i18n import _


class Sketch(NamedTuple):
    """A level that may be unfinished. It never changes, so undo simply keeps the earlier ones."""

    rows: tuple[str, ...]
    name: str = ""
    body: str = ""  # A puzzle keeps its snake's digits here.
    above: tuple[str, ...] = ()  # A file's other lines are kept, before and after the grid.
    below: tuple[str, ...] = ()

    @property
    def size(self) -> Cell:
        return len(self.rows[0]), len(self.rows)

    def at(self, cell: Cell) -> str:
        """A cell's character; "" outside the grid."""
        x, y = cell
        width, height = self.size
        return self.rows[y][x] if 0 <= x < width and 0 <= y < height else ""

    def with_cells(self, cells: Iterable[tuple[Cell, str]]) -> Sketch:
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


Pieces = Sequence[tuple[Cell, Sprite]]


class Brush(NamedTuple):
    char: str
    label: str
    sprite: Sprite
    is_unique: bool = False  # A level has just one, so painting it moves it.


class Verdict(NamedTuple):
    text: str
    is_good: bool
    marks: Pieces = ()  # Marks show on the board what the text is about.
    solution: Sequence[Cell] = ()  # The editor shows the solution only on demand.


class Maker(ABC):
    brushes: Sequence[Brush]  # The first brush paints bare ground.
    border = ""  # If there is one, the outermost cells are this, and cannot be painted.
    needs_solution = False  # A level is then shared only with a good verdict.
    can_walk = False  # The level has a figure that is drawn by `walked`.

    def __init__(self, format: LevelFormat) -> None:
        self._format = format

    @abstractmethod
    def blank(self) -> Sketch: ...

    @abstractmethod
    def read(self, lines: Lines) -> Sketch:
        """Read a file, which may be unfinished. Raises BadLine."""

    @abstractmethod
    def write(self, sketch: Sketch) -> str: ...

    @abstractmethod
    def from_level(self, level: Level) -> Sketch: ...

    @abstractmethod
    def picture(self, sketch: Sketch) -> tuple[Callable[[Cell], Sprite], Pieces]:
        """The ground of each cell, and what lies on it."""

    @abstractmethod
    def judging(self, sketch: Sketch) -> Work[Verdict]: ...

    def claims(self, lines: Lines) -> bool:
        """Whether a file is plainly of this kind, where several kinds share its suffix."""
        return False

    def walked(self, sketch: Sketch, start: Cell, end: Cell, is_first: bool) -> Sketch:
        """The sketch once its figure has been walked one cell on."""
        return sketch

    def level(self, sketch: Sketch) -> Level:
        """The level that a sketch's file would give. Raises BadInput if it is not finished."""
        try:
            level = self._format.reader().parse(numbered_lines(self.write(sketch)))
        except BadLine as error:
            raise BadInput(error.cause) from None
        level["name"] = level["name"] or _("Untitled")
        return level

    def is_inside(self, sketch: Sketch, cell: Cell) -> bool:
        margin = len(self.border)
        return all(margin <= at < side - margin for at, side in zip(cell, sketch.size, strict=True))

    def painted(self, sketch: Sketch, cells: Iterable[tuple[Cell, str]]) -> Sketch:
        """A sketch with new characters on those cells. Nothing paints over a unique piece."""
        unique = self._unique
        ground = self.brushes[0].char
        wanted = [
            (c, char)
            for c, char in cells
            if self.is_inside(sketch, c) and sketch.at(c) not in unique
        ]
        moved = {char: cell for cell, char in wanted if char in unique}
        vacated = [(cell, ground) for cell in find(sketch.rows, "".join(moved))]
        plain = [(cell, char) for cell, char in wanted if char not in unique]
        return sketch.with_cells(
            [*vacated, *plain, *((cell, char) for char, cell in moved.items())]
        )

    def mirrored(self, sketch: Sketch, axis: int) -> Sketch:
        """A sketch with its left half copied to the right; or with axis 1, its top downwards."""
        width, height = sketch.size
        unique = self._unique
        strokes = []
        columns, rows = (width, height // 2) if axis else (width // 2, height)
        for x, y in product(range(columns), range(rows)):
            image = (x, height - 1 - y) if axis else (width - 1 - x, y)
            char = sketch.rows[y][x]
            strokes.append((image, self.brushes[0].char if char in unique else char))
        return self.painted(sketch, strokes)

    def resized(self, sketch: Sketch, width: int, height: int) -> Sketch:
        """A sketch of another size. Raises BadInput if a unique piece would be cut off."""
        margin = len(self.border)
        ground = self.brushes[0].char
        columns = width - 2 * margin
        count = height - 2 * margin
        inside = [
            row[margin : len(row) - margin] for row in sketch.rows[margin : sketch.size[1] - margin]
        ]
        inside = [
            row[: max(0, columns)].ljust(columns, ground)
            for row in [*inside, *[""] * count][: max(0, count)]
        ]
        unique = "".join(self._unique)
        if len(find(inside, unique)) < max(1, len(find(sketch.rows, unique))):
            raise BadInput(_("that would cut off where somebody starts: move them first"))
        edge = [self.border * width] if margin else []
        return sketch._replace(
            rows=(*edge, *(self.border + row + self.border for row in inside), *edge)
        )

    def lost(self, before: Sketch, after: Sketch) -> dict[Brush, int]:
        """How many cells of each brush a change takes away, the border apart."""

        def inside(sketch: Sketch) -> Counter[str]:
            margin = len(self.border)
            width, height = sketch.size
            rows = sketch.rows[margin : height - margin]
            return Counter("".join(row[margin : width - margin] for row in rows))

        gone = inside(before) - inside(after)
        return {brush: gone[brush.char] for brush in self.brushes[1:] if gone[brush.char]}

    def pasted(self, sketch: Sketch, at: Cell, text: str) -> Sketch:
        """A sketch with rows of text drawn from a cell on, and grown to hold them.

        Text that is a whole level takes the drawing's place. Raises BadInput for anything else.
        """
        if len(text) > MAX_MIB * 2**20:
            raise BadInput(too_large(1).cause)
        try:
            lines = plain_lines(numbered_lines(text))
            with suppress(BadLine):
                whole = self.read(lines)
                if all(char in text and find(whole.rows, char) for char in self._unique):
                    return sketch._replace(
                        rows=whole.rows, name=whole.name or sketch.name, body=whole.body
                    )
            check_size(lines[:-1] if lines and not lines[-1][1] else lines)
        except BadLine as error:
            raise BadInput(error.cause) from None
        chars = {brush.char.lower(): brush.char for brush in self.brushes}
        chars |= dict.fromkeys(" .", self.brushes[0].char)
        strokes = []
        for y, (_number, row) in enumerate(lines, at[1]):
            for x, char in enumerate(row, at[0]):
                if char.lower() not in chars:
                    raise BadInput(_("'{char}' is none of the brushes", char=char))
                strokes.append(((x, y), chars[char.lower()]))
        margin = len(self.border)
        width = max([sketch.size[0], *(x + 1 + margin for (x, _y), _char in strokes)])
        height = max([sketch.size[1], *(y + 1 + margin for (_x, y), _char in strokes)])
        if max(width, height) > MAX_SIDE:
            raise BadInput(too_large(1).cause)
        return self.painted(self.resized(sketch, width, height), strokes)

    @property
    def _unique(self) -> set[str]:
        return {brush.char for brush in self.brushes if brush.is_unique}


def other_lines(lines: Lines, grid: Lines) -> tuple[list[str], list[str]]:
    """A file's lines before its grid, and after it. Remarks within the grid join those before."""
    rows = dict(grid)
    above = list[str]()
    below = list[str]()
    for number, text in plain_lines(lines):
        if number in rows:
            remark = text.partition(";")[2] or text.strip()[len(rows[number].strip()) :]
            if has_word(remark):
                above.append(f"; {remark.strip()}")
        elif text.strip():
            (below if number > grid[-1][0] else above).append(text.rstrip())
    return above, below


def as_comment(text: str) -> str:
    return text if text.lstrip().startswith(";") else f"; {text}"
