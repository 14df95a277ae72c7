"""Drawing a board of sprites at any scale, with scrolling if it is too large."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import lru_cache, partial
from itertools import product, repeat
from math import ceil
from typing import TYPE_CHECKING

from termgames.drawing.canvas import Canvas, Row, Stroke, paint
from termgames.drawing.figures import Cell, Glide, Strip, size_of, strips_of, timing
from termgames.drawing.pixels import Pixel, block
from termgames.drawing.sprites import TEXT_SCALE, Scale, Sprite, Stack, as_cells, as_dots
from termgames.drawing.style import Color, Look, Style, inverted
from termgames.text import fit, width

if TYPE_CHECKING:
    from termgames.drawing.effects import Effect

Piece = tuple[Cell, Sprite]
Strips = dict[int, list[tuple[Strip, int]]]  # For each row, this has strips and their columns.


class Camera:
    """A window on a board. It keeps its picture, and paints only what has changed."""

    def __init__(
        self, first: Cell, size: Cell, has_rim: bool = False, stretches: bool = False
    ) -> None:
        """A rim is a wall around the board, which may be thin. Stretched cells are not square."""
        self.first = first
        self.size = size
        self._has_rim = has_rim
        self._stretches = stretches
        self._origin = first
        self._span = size
        self._scale = TEXT_SCALE
        self._window = Canvas(0, 0, Look())
        self._edges: list[list[int]] = []  # On each axis, the cells meet at these dots.
        self._rows: dict[int, Row] = {}  # The rows hold the picture without its figures.
        self._dots: list[list[Pixel]] = []
        self._strokes: list[Stroke] = []  # There is one for each row.
        self._pieces: set[Piece] = set()
        self._glides: Sequence[Glide] = ()
        self._standing: Strips = {}
        self._gliding: Strips = {}
        self._painted_for: Hashable = None
        # The picture was last drawn at this place in the frame, and for this time.
        self._first_stroke = 0
        self._drawn_at = 0

    @property
    def is_scrolling(self) -> bool:
        return self._span != self.size

    def fit(self, columns: int, rows: int, look: Look, needs_text: bool = False) -> Scale:
        """The largest scale at which the whole board fits, or else the one that scrolls.

        With `needs_text`, it scrolls rather than shrink below the scale of characters.
        """
        wide, high = self.size
        down = min(columns // wide, 2 * rows / high, look.max_scale)
        side = int(down)
        if not look.pixels or side < 1 + needs_text:
            side = max(2, side - side % 2)
        elif self._stretches and side > 1:
            if down <= 2.5:
                down = 2
            return Scale(min(columns // wide, round(down) + 1, look.max_scale), down)
        elif self._has_rim:
            inner = min((columns - 2) / (wide - 2), (2 * rows - 2) / (high - 2), look.max_scale)
            if side == 1 and inner >= 1.5:
                return Scale(1.5, 1.5, rim=1)
            if (larger := int(inner)) > side > 1:
                spare = min(columns - larger * (wide - 2), 2 * rows - larger * (high - 2))
                return Scale(larger, larger, min(larger, spare // 2))
        return Scale(side, side)

    def extent(self, scale: Scale, columns: int, rows: int) -> Cell:
        """The columns and rows that the board takes, of that many."""
        across, down = self._edges_for(scale, columns, rows)
        return ceil(across[-1] / 2), ceil(down[-1] / 4)

    def fits(self, scale: Scale, columns: int, rows: int) -> bool:
        return tuple(len(each) - 1 for each in self._edges_for(scale, columns, rows)) == self.size

    def draw(
        self,
        window: Canvas,
        scale: Scale,
        focus: Cell,
        ground: Callable[[Cell], Sprite],
        pieces: Iterable[Piece],
        scenery: Hashable = None,
        glides: Sequence[Glide] = (),
    ) -> None:
        """Draw the board, with later pieces on top of earlier ones, and the glides on top of all.

        What `ground` gives may change only when `scenery` does.
        """
        if (window, scale) != (self._window, self._scale):
            self._window = window
            self._scale = scale
            self._edges = self._edges_for(scale, window.width, window.height)
            self._span = len(self._edges[0]) - 1, len(self._edges[1]) - 1
            self._origin = self._follow(0, focus), self._follow(1, focus)
        elif self.is_scrolling:
            self._origin = self._follow(0, focus), self._follow(1, focus)
        in_order = list(pieces)
        motion = window.motion
        if not (motion.is_smooth and motion.pace):
            in_order += [(each.cell, each.sprite) for each in glides if each.stays]
            glides = ()
        before = self._pieces
        self._pieces = set(in_order)
        self._glides = glides
        if self._painted_for == (setting := (window, scale, self._origin, scenery)):
            stale = self._repaint({cell for cell, _ in before ^ self._pieces}, ground, in_order)
        else:
            self._painted_for = setting
            self._standing = {}
            self._gliding = {}
            self._rows = paint((), window.height, window.width)
            self._strokes = [(window.top + y, window.left, *row) for y, row in self._rows.items()]
            self._dots = [[None] * (2 * window.width) for _row in range(4 * window.height)]
            stale = self._repaint(product(*self._in_sight()), ground, in_order)
        self._first_stroke = len(window.strokes)
        self._drawn_at = motion.now
        self._glide(motion.now, stale)

    def label(self, cell: Cell, text: str, style: Style, shift: int = 0) -> None:
        """Write a few characters on a cell, or from it onwards, if they are all in sight."""
        if place := self._place(cell):
            x, y = place
            x += max(0, int(self._scale.across) - len(text)) // 2 + shift
            if 0 <= x <= self._window.width - len(text):
                behind = style.bg or (None if style.reverse else self._strokes[y][3][x].bg)
                self._window.put(x, y, text, _on(behind, style))

    def name_tag(self, cell: Cell, text: str, style: Style) -> None:
        """Write a name above a cell, or below it at the window's top."""
        if place := self._place(cell):
            x, y = place
            window = self._window
            rise = (self._scale.side + 2) // 2 if self._scale.side > 2 else 1
            x += (int(self._scale.across) - width(text)) // 2
            x = max(0, min(x, window.width - width(text)))
            text = fit(text, window.width)
            window.put(x, y - rise if y >= rise else y + rise, text, inverted(style))

    def tag(self, cell: Cell, char: str, style: Style) -> None:
        """Name a piece that is too small for a label, on a bare spot beside it, if there is one."""
        if place := self._place(cell):
            x, y = place
            taken = self._taken_cells()
            for spot in (x, y - 1), (x, y + 1), (x, y - 2), (x, y + 2), (x - 1, y), (x + 2, y):
                if self._put_if_bare(*spot, char, style, taken):
                    return

    def burst(self, effect: Effect, cell: Cell, age: int) -> None:
        """Draw the sparks of something that happened that long ago. They cover only bare ground."""
        phase = self._window.motion.phase(age, effect.phase_ms, len(effect.glyphs))
        if phase < len(effect.glyphs) and (place := self._place(cell)):
            scale = self._scale
            distance = effect.distances[phase]
            taken = self._taken_cells()
            for across, down in effect.rays:
                x = place[0] + (scale.across - 1) / 2 + across * distance * scale.across
                y = place[1] + down * distance * scale.down / 2
                self._put_if_bare(round(x), round(y), effect.glyphs[phase], effect.style, taken)

    def point_to(self, cell: Cell, style: Style) -> None:
        """Mark the window's edge in the direction of a cell that is out of sight."""
        if not self.is_scrolling:
            return
        x = max(self._origin[0], min(cell[0], self._origin[0] + self._span[0] - 1))
        y = max(self._origin[1], min(cell[1], self._origin[1] + self._span[1] - 1))
        if x != cell[0]:
            self.label((x, y), "◄" if cell[0] < x else "►", style, shift=int(cell[0] > x))
        elif y != cell[1]:
            self.label((x, y), "▲" if cell[1] < y else "▼", style)

    def on_click(self, click: Callable[[Cell], object]) -> None:
        """Have a click on any cell in sight call a function with that cell."""
        window = self._window
        for x, y in product(range(window.width), range(window.height)):
            cell = self._cell_at(2 * x, 4 * y)
            window.hotspots[window.left + x, window.top + y] = partial(click, cell)

    def column_of(self, cell: Cell) -> int:
        """The column of the whole frame that a cell is drawn in."""
        return self._window.left + (self._place(cell) or (0, 0))[0]

    def _edges_for(self, scale: Scale, columns: int, rows: int) -> list[list[int]]:
        edges = []
        for cells, pitch, pixels in zip(self.size, scale, (columns, 2 * rows), strict=False):
            if scale.rim:
                inner = [2 * scale.rim + int(2 * pitch * n) for n in range(cells - 1)]
                edges.append([0, *inner, inner[-1] + 2 * scale.rim])
            else:  # Rounding to whole pixels keeps the picture sharp.
                fitting = min(cells, int(pixels / pitch + 1e-6))
                edges.append([2 * int(pitch * n + 1e-6) for n in range(fitting + 1)])
        return edges

    def _box(self, cell: Cell) -> tuple[int, int, int, int] | None:
        """A cell's left, top, right and bottom in dots, if it is in sight."""
        x = cell[0] - self._origin[0]
        y = cell[1] - self._origin[1]
        across, down = self._edges
        if 0 <= x < self._span[0] and 0 <= y < self._span[1]:
            return across[x], down[y], across[x + 1], down[y + 1]
        return None

    def _place(self, cell: Cell) -> Cell | None:
        """The first column and the middle row of a cell, if it is in sight."""
        box = self._box(cell)
        return box and (box[0] // 2, (box[1] + box[3] - 1) // 8)

    def _cell_at(self, x: int, y: int) -> Cell:
        left, top = self._origin
        across, down = self._edges
        return left + bisect_right(across, x) - 1, top + bisect_right(down, y) - 1

    def _in_sight(self) -> tuple[range, range]:
        left, top = self._origin
        columns, rows = self._span
        return range(left, left + columns), range(top, top + rows)

    def _taken_cells(self) -> set[Cell]:
        return {cell for cell, _sprite in self._pieces} | {glide.cell for glide in self._glides}

    def _put_if_bare(self, x: int, y: int, char: str, style: Style, taken: set[Cell]) -> bool:
        window = self._window
        if not (0 <= x < window.width and 0 <= y < window.height):
            return False
        _y, _x, chars, styles = self._strokes[y]
        if chars[x] not in " ." or styles[x] != self._rows[y][1][x]:
            return False
        if self._cell_at(2 * x, 4 * y) in taken or self._cell_at(2 * x + 1, 4 * y + 3) in taken:
            return False
        window.put(x, y, char, _on(styles[x].bg, style))
        return True

    def _repaint(
        self, cells: Iterable[Cell], ground: Callable[[Cell], Sprite], pieces: list[Piece]
    ) -> set[int]:
        """Paint these cells, and place the figures that stand still. Returns the changed rows."""
        stacks: dict[Cell, Stack] = {cell: (ground(cell),) for cell in cells if self._box(cell)}
        stale: set[int] = set()
        if not stacks:
            return stale
        is_text = self._scale.is_text(self._window.look)
        has_figures = not is_text and self._scale.side > 2
        standing = Strips()
        for cell, sprite in pieces:
            if has_figures and sprite.overhang is not None:
                self._place_figure(standing, cell, sprite)
            elif cell in stacks:
                stacks[cell] += (sprite,)
        for cell, stack in stacks.items():
            box = self._box(cell)
            assert box
            stale.update((self._write if is_text else self._paint)(stack, *box))
        before = self._standing
        self._standing = standing
        return stale | _differences(before, standing)

    def _write(self, stack: Stack, left: int, top: int, right: int, bottom: int) -> range:
        """Paint a cell in characters, and return the rows that it is on."""
        rows = range(top // 4, bottom // 4)
        across = slice(left // 2, right // 2)
        chars, styles = as_cells(stack, self._window.look, (right - left) // 2)
        for row in rows:
            self._rows[row][0][across] = chars
            self._rows[row][1][across] = styles
        return rows

    def _paint(self, stack: Stack, left: int, top: int, right: int, bottom: int) -> range:
        """Paint a cell in pixels, and return the rows that it is on."""
        for y, dots in enumerate(as_dots(stack, self._scale.side, right - left, bottom - top), top):
            self._dots[y][left:right] = dots
        rows = range(top // 4, ceil(bottom / 4))
        first = left // 2
        stop = ceil(right / 2)
        for row in rows:
            lines = self._dots[4 * row : 4 * row + 4]
            halves = [line[2 * first + half : 2 * stop : 2] for line in lines for half in (0, 1)]
            blocks = map(block, zip(*halves, strict=True), repeat(self._window.look.colors))
            chars, styles = self._rows[row]
            chars[first:stop], styles[first:stop] = zip(*blocks, strict=True)
        return rows

    def _place_figure(
        self, strips: Strips, cell: Cell, sprite: Sprite, step: Cell = (0, 0), lag: float = 0
    ) -> None:
        """Add a figure that is centred on a cell, or that part of a step behind it."""
        if not (box := self._box(cell)):
            return
        window = self._window
        scale = self._scale
        wide, high = size_of(sprite, scale)
        # Detailed art stays sharp by moving a whole pixel at a time.
        grain = 2 if scale.across > 3 or (scale.side > 1 and not lag) else 1
        x = (box[0] + box[2] - wide) / 2 - 2 * lag * step[0] * scale.across
        y = (box[1] + box[3] - high) / 2 - 2 * lag * step[1] * scale.down
        x = max(0, min(int(x / grain + 0.49) * grain, 2 * window.width - wide))
        y = max(0, min(int(y / grain + 0.49) * grain, 4 * window.height - high))
        rows = strips_of(sprite, scale, window.look, (x % 2, y % 4), step)
        for row, strip in enumerate(rows, y // 4):
            strips.setdefault(row, []).append((strip, x // 2))

    def _glide(self, now: int, stale: Iterable[int] = ()) -> None:
        """Move what glides to where it is at that real time, and put the board in the frame."""
        window = self._window
        motion = self._window.motion
        gliding = Strips()
        if self._glides:
            lags, next_picture = timing(self._glides, (now - self._drawn_at) * motion.pace)
            motion.glide = self._glide
            motion.glide_at = None
            if next_picture is not None:
                motion.glide_at = self._drawn_at + ceil(next_picture / motion.pace)
            for glide, lag in zip(self._glides, lags, strict=True):
                if lag or glide.stays:
                    self._place_figure(gliding, glide.cell, glide.sprite, glide.step, lag)
        before = self._gliding
        self._gliding = gliding
        for y in _differences(before, gliding).union(stale):
            if y in self._rows:
                row = self._rows[y][0].copy(), self._rows[y][1].copy()
                for strip, column in *self._standing.get(y, ()), *gliding.get(y, ()):
                    strip.lay_on(row, column)
                self._strokes[y] = window.top + y, window.left, *row
        window.strokes[self._first_stroke : self._first_stroke + window.height] = self._strokes

    def _follow(self, axis: int, focus: Cell) -> int:
        # Jumping now and then sends far less than scrolling at every step.
        span = self._span[axis]
        origin = self._origin[axis]
        first = self.first[axis]
        if not span // 4 <= focus[axis] - origin < span - span // 4:
            origin = focus[axis] - span // 2
        return max(first, min(origin, first + self.size[axis] - span))


@lru_cache(maxsize=64)
def _on(background: Color | None, style: Style) -> Style:
    """A style on that background. The display skips a cell whose style is the same object."""
    return style._replace(bg=background)


def _differences(before: Strips, after: Strips) -> set[int]:
    return {y for y in before.keys() | after.keys() if before.get(y) != after.get(y)}


def draw_still(
    canvas: Canvas,
    camera: Camera,
    ground: Callable[[Cell], Sprite],
    pieces: Iterable[Piece] = (),
    focus: Cell = (0, 0),
    needs_text: bool = False,
) -> None:
    """Draw a board that does not move, as large as fits."""
    scale = camera.fit(canvas.width, canvas.height, canvas.look, needs_text)
    window = canvas.middle(*camera.extent(scale, canvas.width, canvas.height))
    camera.draw(window, scale, focus, ground, pieces)
