"""The visual language that the games share: a board, a panel or status line, and cards."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from termgames.drawing.camera import Camera
from termgames.drawing.canvas import Canvas
from termgames.drawing.pixels import draw_pixels, lettered_width, lettering
from termgames.drawing.sprites import TEXT_SCALE, Scale, Stack, as_cells, as_dots
from termgames.drawing.style import MUTED, PLAIN, PRIZE, STRONG, Look, Style, inverted
from termgames.text import fit, width, wrap

PANEL_WIDTHS = 20, 32  # A panel's width lies between these two.
PANEL_HEIGHTS = 14, 40
PANEL_COST = 0.85  # A panel gives way if it would leave the board less than this part of its area.
CARD_SIZE = 26, 20
LOW_CARD_ROWS = 8
LARGEST_ICON_PIXELS = 7
_TALL_ROWS = 26  # A panel with this many rows has space for large digits.


class Line(NamedTuple):
    """A part of a panel or a card: a paragraph, or a label with a value."""

    text: str = ""
    value: object = None
    style: Style = STRONG
    priority: int = 0  # 0 is the highest. Where not all lines fit, the lowest priority goes first.
    meter: tuple[int, int] | None = None  # A bar shows the first number as a part of the second.
    icon: tuple[Stack, Scale] | None = None  # An icon looks as it does on a board of that scale.
    large: bool = False  # The value is drawn in large digits where there is space.
    centered: bool = False


GAP = Line(priority=5)


def note(text: str, style: Style = MUTED, priority: int = 3, centered: bool = False) -> Line:
    return Line(text, None, style, priority, centered=centered)


class _Fit(NamedTuple):
    scale: Scale
    size: tuple[int, int]
    area: int
    is_whole: bool


class Layout:
    """A board at the largest scale that fits, and beside it a panel or above it a status line."""

    def __init__(
        self,
        canvas: Canvas,
        camera: Camera,
        wants_panel: bool,
        needs_text: bool,
        is_over: bool,
        lesson: str,
    ) -> None:
        """Place a board. It shrinks to fit beside a panel only if it wants one."""
        self._canvas = canvas
        self._camera = camera
        self.panel: Canvas | None = None
        self._card: Canvas | None = None
        columns, rows = canvas.width, canvas.height
        kept = PANEL_WIDTHS[0] + 4 * (wants_panel and columns >= 84)
        above_lesson = rows - 1 - len(wrap(lesson, columns))
        alone = self._fit(columns, above_lesson, needs_text)
        beside = self._fit(columns - kept, rows, needs_text)
        costs_little = beside.area >= PANEL_COST * alone.area and beside.is_whole >= alone.is_whole
        if costs_little or (wants_panel and columns >= 60):
            self._place_beside_a_panel(beside)
        elif not (is_over and self._make_way_for_a_card()):
            self.scale = alone.scale
            self.board = canvas.region(0, 1, columns, above_lesson).middle(*alone.size)

    def show(self, lines: Sequence[Line]) -> None:
        if self.panel:
            self.panel.draw_cached(_draw_panel, GAP, *lines)
        elif not self._card:
            self._row(max(0, self._top - 2)).draw_cached(draw_status, tuple(lines))

    def banner(self, text: str, style: Style = PRIZE) -> None:
        """Show a message just above the board, or else in the header. It hides nothing."""
        y = self._top - 1 if self.panel or self._top > 1 else -1
        if self.panel and width(text) + 2 > self.panel.left - self._canvas.left:
            y = min(y, self.panel.top - self._canvas.top - 1)
        row = self._row(y) if y >= 0 else self._canvas.row_above()
        if y < 0:
            row.put(0, 0, " " * (self.board.left - row.left + self.board.width))
        self._beside_board(row, f" {fit(text, row.width - 2)} ", inverted(style))

    def caption(self, text: str, style: Style) -> None:
        """Show a message just below the board. The text is at most as wide as the board."""
        below = self._top + self.board.height
        self._beside_board(self._row(min(below, self._canvas.height - 1)), text, style)

    def lesson(self, text: str) -> None:
        """Where there is no panel to hold it, show a level's lesson under the board, if it fits."""
        lines = wrap(text, self._canvas.width)
        top = self._canvas.height - len(lines)
        if not self.panel and top >= self._top + self.board.height:
            for y, line in enumerate(lines, top):
                self._canvas.bar(y, line, PLAIN)

    def card(self, column_in_view: int) -> Canvas:
        if card := self.panel or self._card:
            return card
        below = max(0, self._top - 2) + 1  # The status line stays whole.
        below = min(below, self._canvas.height - PANEL_HEIGHTS[0] + 1)
        space = self._canvas.region(0, below, self._canvas.width, self._canvas.height)
        return card_away_from(space, column_in_view)

    @property
    def _top(self) -> int:
        return self.board.top - self._canvas.top

    def _fit(self, columns: int, rows: int, needs_text: bool) -> _Fit:
        scale = self._camera.fit(columns, rows, self._canvas.look, needs_text)
        size = self._camera.extent(scale, columns, rows)
        return _Fit(scale, size, size[0] * size[1], self._camera.fits(scale, columns, rows))

    def _place_beside_a_panel(self, fitted: _Fit) -> None:
        canvas = self._canvas
        self.scale = fitted.scale
        wide, high = fitted.size
        free = canvas.width - wide
        gap = min(2, free - PANEL_WIDTHS[0])
        columns = min(PANEL_WIDTHS[1], free - gap)
        rows = min(canvas.height, max(CARD_SIZE[1], min(high, PANEL_HEIGHTS[1])))
        space = canvas.region(0, int(max(high, rows) < canvas.height), canvas.width, canvas.height)
        both = space.middle(wide + gap + columns, max(high, rows))
        self.board = both.region(0, 0, wide, both.height).middle(wide, high)
        self.panel = both.region(wide + gap, 0, columns, rows)

    def _make_way_for_a_card(self) -> bool:
        """Shrink a finished board, if the whole of it then fits beside or above the result."""
        canvas = self._canvas
        beside = self._fit(canvas.width - CARD_SIZE[0] + 2, canvas.height, needs_text=False)
        above = self._fit(canvas.width, canvas.height - LOW_CARD_ROWS, needs_text=False)
        if beside.is_whole and (beside.area >= above.area or canvas.width >= 60):
            self._place_beside_a_panel(beside)
        elif above.is_whole:
            self.scale = above.scale
            high = above.size[1]
            self.board = canvas.region(0, 0, canvas.width, high).middle(*above.size)
            self._card = canvas.region(0, high, canvas.width, CARD_SIZE[1])
        return bool(self.panel or self._card)

    def _row(self, y: int) -> Canvas:
        return self._canvas.region(0, y, self._canvas.width, 1)

    def _beside_board(self, row: Canvas, text: str, style: Style) -> None:
        free = self.board.width - width(text)  # Too long a text keeps clear of the panel.
        x = self.board.left - row.left + (min(free, free // 2) if self.panel else free // 2)
        row.put(max(0, min(x, row.width - width(text))), 0, text, style)


@lru_cache(maxsize=4)
def layout_for(
    canvas: Canvas,
    camera: Camera,
    wants_panel: bool = False,
    needs_text: bool = False,
    is_over: bool = False,
    lesson: str = "",
) -> Layout:
    """The layout of a board on a canvas, with room for a lesson. It is worked out only once."""
    return Layout(canvas, camera, wants_panel, needs_text, is_over, lesson)


def card_away_from(canvas: Canvas, column: int) -> Canvas:
    """Space for the result card, on the side that leaves a column of the frame in view."""
    columns, rows = CARD_SIZE[0], min(CARD_SIZE[1], canvas.height)
    x = 0
    if column - canvas.left <= canvas.width // 2:
        x = canvas.width - columns
    return canvas.region(x, (canvas.height - rows) // 2, columns, rows)


def _draw_panel(canvas: Canvas, *lines: Line) -> None:
    draw_lines(canvas.box(), lines)


def draw_card(box: Canvas, lines: Sequence[Line]) -> None:
    """Draw a card's lines, with large digits unless those would push out more than a gap."""
    needed = sum(
        _height(each, box.width, large=True, look=box.look) for each in lines if each.priority < 3
    )
    draw_lines(box, lines, spacious=needed <= box.height)


def draw_lines(canvas: Canvas, lines: Sequence[Line], spacious: bool = False) -> None:
    large = canvas.look.pixels and (spacious or canvas.height >= _TALL_ROWS)
    kept = [(line, _height(line, canvas.width, large, canvas.look)) for line in lines]
    while sum(rows for _line, rows in kept) > canvas.height and any(k[0].priority for k in kept):
        del kept[max(range(len(kept)), key=lambda index: (kept[index][0].priority, index))]
    y = 0
    for line, rows in kept:
        if line is not GAP:
            canvas.region(0, y, canvas.width, rows).draw_cached(_draw_line, line, large)
        y += rows


def draw_status(row: Canvas, lines: Sequence[Line]) -> None:
    """Draw the lines that have a value on one row, as many as fit."""
    parts = [(f"{each.text} {each.value}", each) for each in lines if each.value is not None]
    while (used := sum(width(text) + 2 for text, _line in parts) - 2) > row.width:
        del parts[max(range(len(parts)), key=lambda index: (parts[index][1].priority, index))]
    x = (row.width - used) // 2
    for text, line in parts:
        x = row.put(x, 0, text, line.style) + 2


def meter(canvas: Canvas, y: int, value: int, most: int, style: Style) -> None:
    filled = max(0, min(canvas.width, -(-value * canvas.width // max(1, most))))
    after = canvas.put(0, y, "■" * filled, Style(style.fg))
    canvas.put(after, y, "·" * (canvas.width - filled), MUTED)


@lru_cache(maxsize=64)
def _height(line: Line, columns: int, large: bool, look: Look) -> int:
    if line.value is None:
        icon = _icon_size(line, look)
        return max(icon[1], len(wrap(line.text, columns - icon[0])))
    if _is_large(line, columns, large):
        return 3 + bool(line.meter)
    return 1 + (width(f"{line.text} {line.value}") > columns) + bool(line.meter)


def _is_large(line: Line, columns: int, large: bool) -> bool:
    needed = lettered_width(str(line.value)) if large and line.large else None
    return needed is not None and width(line.text) + 1 + needed <= columns


def _icon_size(line: Line, look: Look) -> tuple[int, int]:
    """The columns and rows of a line's icon, with the gap after it."""
    if line.icon is None:
        return 0, 1
    stack, scale = line.icon
    if scale.is_text(look) or scale.side < 3:
        return 1 + (3 if scale.across == 3 else int(TEXT_SCALE.across)), 1
    side = min(LARGEST_ICON_PIXELS, scale.side + (stack[-1].overhang or 0))
    return 1 + min(LARGEST_ICON_PIXELS, scale.side + 2), 1 if len(stack) == 1 else (side + 1) // 2


def _draw_icon(canvas: Canvas, stack: Stack, scale: Scale) -> None:
    if scale.is_text(canvas.look) or scale.side < 3:
        canvas.put_cells(0, 0, *as_cells(stack, canvas.look, canvas.width))
        return
    side = min(canvas.width, scale.side + (stack[-1].overhang or 0))
    pixels = [row[::2] for row in as_dots(stack, side, 2 * side, 2 * side)[::2]]
    draw_pixels(canvas, (canvas.width - side) // 2, 0, pixels[: 2 * canvas.height])


def _draw_line(canvas: Canvas, line: Line, large: bool) -> None:
    if line.icon:
        columns, rows = _icon_size(line, canvas.look)
        _draw_icon(canvas.region(0, 0, columns - 1, rows), *line.icon)
        top = max(0, (rows - len(wrap(line.text, canvas.width - columns))) // 2)
        canvas = canvas.region(columns, top, canvas.width, canvas.height)
    if line.value is None and line.style.reverse:
        for y, text in enumerate(wrap(line.text, canvas.width)):
            canvas.bar(y, text, line.style)
    elif line.value is None:
        canvas.paragraph(0, line.text, line.style, line.centered)
    else:
        _draw_value(canvas, line, large)


def _draw_value(canvas: Canvas, line: Line, large: bool) -> None:
    value = str(line.value)
    last_row = canvas.height - 1
    if line.meter:
        meter(canvas, last_row, *line.meter, line.style)
    if _is_large(line, canvas.width, large):
        digits = lettering(value, [line.style.fg] * len(value))
        canvas.put(0, 1, line.text, line.style)
        draw_pixels(canvas, canvas.width - len(digits[0]), 0, digits)
    else:
        canvas.put(0, 0, line.text, line.style if line.large else PLAIN)
        canvas.put(canvas.width - width(value), last_row - bool(line.meter), value, line.style)
