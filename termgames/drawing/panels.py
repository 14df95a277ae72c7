"""The visual language that the games share: a board, a panel or status line, and cards."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from termgames.drawing.camera import Camera, Cell, Sprite, draw_still, largest_scale, window_for
from termgames.drawing.canvas import Canvas
from termgames.drawing.pixels import draw_pixels, lettered_width, lettering
from termgames.drawing.style import MUTED, PLAIN, PRIZE, STRONG, Style, inverted
from termgames.text import fit, width, wrap

PANEL_WIDTHS = 20, 32  # These are the least and the most.
PANEL_HEIGHTS = 14, 40
CARD_SIZE = 26, 20
_TALL_ROWS = 26  # A panel with this many rows has space for large digits.


class Line(NamedTuple):
    """A part of a panel or a card: a paragraph, or a label with a value."""

    text: str = ""
    value: object = None
    style: Style = STRONG
    priority: int = 0  # 0 is the highest. Where not all lines fit, the lowest priority goes first.
    meter: tuple[int, int] | None = None  # A bar shows the first number as a part of the second.
    icon: Sprite | None = None
    large: bool = False  # The value is drawn in large digits where there is space.
    centered: bool = False


GAP = Line(priority=5)


def note(text: str, style: Style = MUTED, priority: int = 3, centered: bool = False) -> Line:
    return Line(text, None, style, priority, centered=centered)


class Layout:
    """A board at the largest scale that fits, and beside it a panel or above it a status line."""

    def __init__(self, canvas: Canvas, cells: Cell, wants_panel: bool, least_scale: int) -> None:
        """Place a board of that many cells. With `wants_panel`, it shrinks to fit beside one."""
        self._canvas = canvas
        below_status = canvas.region(0, 1, canvas.width, canvas.height - 1)
        kept = PANEL_WIDTHS[0] + 4 if wants_panel and canvas.width >= 60 else 0
        space = below_status.middle(canvas.width - kept, canvas.height)
        self.scale = max(least_scale, largest_scale(space, cells))
        self.board = board = window_for(below_status, cells, self.scale)
        self.panel: Canvas | None = None
        free = canvas.width - board.width
        if free >= PANEL_WIDTHS[0]:
            gap = min(2, free - PANEL_WIDTHS[0])
            columns = min(PANEL_WIDTHS[1], free - gap)
            rows = max(min(CARD_SIZE[1], below_status.height), min(board.height, PANEL_HEIGHTS[1]))
            both = below_status.middle(board.width + gap + columns, max(board.height, rows))
            self.board = both.region(0, 0, board.width, both.height).middle(
                board.width, board.height
            )
            self.panel = both.region(board.width + gap, 0, columns, rows)

    def show(self, lines: Sequence[Line]) -> None:
        if self.panel:
            self.panel.draw_cached(_draw_panel, GAP, *lines)
        else:
            self._row(max(0, self._top - 2)).draw_cached(draw_status, tuple(lines))

    def banner(self, text: str, style: Style = PRIZE) -> None:
        """Show a message just above the board, where it hides nothing, or else on its top edge."""
        y = self._top - 1 if self.panel or self._top > 1 else self._top
        if self.panel and width(text) + 2 > self.panel.left - self._canvas.left:
            y = min(y, self.panel.top - self._canvas.top - 1)
        row = self._row(y)
        self._beside_board(row, f" {fit(text, row.width - 2)} ", inverted(style))

    def caption(self, text: str, style: Style) -> None:
        """Show a message just below the board. The text is at most as wide as the board."""
        below = self._top + self.board.height
        self._beside_board(self._row(min(below, self._canvas.height - 1)), text, style)

    def card(self, column_in_view: int) -> Canvas:
        if self.panel:
            return self.panel
        below = max(0, self._top - 2) + 1  # The status line stays whole.
        below = min(below, self._canvas.height - PANEL_HEIGHTS[0] + 1)
        space = self._canvas.region(0, below, self._canvas.width, self._canvas.height)
        return card_away_from(space, column_in_view)

    @property
    def _top(self) -> int:
        return self.board.top - self._canvas.top

    def _row(self, y: int) -> Canvas:
        return self._canvas.region(0, y, self._canvas.width, 1)

    def _beside_board(self, row: Canvas, text: str, style: Style) -> None:
        free = self.board.width - width(text)  # Too long a text keeps clear of the panel.
        x = self.board.left - row.left + (min(free, free // 2) if self.panel else free // 2)
        row.put(max(0, min(x, row.width - width(text))), 0, text, style)


@lru_cache(maxsize=4)
def layout_for(
    canvas: Canvas, cells: Cell, wants_panel: bool = False, least_scale: int = 1
) -> Layout:
    """The layout of a board on a canvas, which is worked out once for all frames."""
    return Layout(canvas, cells, wants_panel, least_scale)


def card_away_from(canvas: Canvas, column: int) -> Canvas:
    """Space for the result card, on the side that leaves a column of the frame in view."""
    columns, rows = CARD_SIZE[0], min(CARD_SIZE[1], canvas.height)
    x = 0 if column - canvas.left > canvas.width // 2 else canvas.width - columns
    return canvas.region(x, (canvas.height - rows) // 2, columns, rows)


def _draw_panel(canvas: Canvas, *lines: Line) -> None:
    draw_lines(canvas.box(), lines)


def draw_card(box: Canvas, lines: Sequence[Line]) -> None:
    """Draw a card's lines, with large digits unless those would push out more than a gap."""
    needed = sum(_height(each, box.width, True) for each in lines if each.priority < 3)
    draw_lines(box, lines, spacious=needed <= box.height)


def draw_lines(canvas: Canvas, lines: Sequence[Line], spacious: bool = False) -> None:
    large = canvas.look.pixels and (spacious or canvas.height >= _TALL_ROWS)
    kept = [(line, _height(line, canvas.width, large)) for line in lines]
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
def _height(line: Line, columns: int, large: bool) -> int:
    if line.value is None:
        icon = _icon_size(line, large)
        return max(icon[1], len(wrap(line.text, columns - icon[0])))
    if _is_large(line, columns, large):
        return 3 + bool(line.meter)
    return 1 + (width(f"{line.text} {line.value}") > columns) + bool(line.meter)


def _is_large(line: Line, columns: int, large: bool) -> bool:
    needed = lettered_width(str(line.value)) if large and line.large else None
    return needed is not None and width(line.text) + 1 + needed <= columns


def _icon_size(line: Line, large: bool) -> tuple[int, int]:
    """The columns and rows of a line's icon, with the gap after it."""
    return (0, 1) if line.icon is None else (5, 2) if large else (3, 1)


def _draw_line(canvas: Canvas, line: Line, large: bool) -> None:
    if icon := line.icon:
        columns, rows = _icon_size(line, large)
        draw_still(
            canvas.region(0, 0, columns - 1, rows), Camera((0, 0), (1, 1)), lambda _cell: icon
        )
        canvas = canvas.region(columns, 0, canvas.width, canvas.height)
    if line.value is None and line.style.reverse:
        for y, text in enumerate(wrap(line.text, canvas.width)):
            canvas.bar(y, text, line.style)
    elif line.value is None:
        canvas.paragraph(0, line.text, line.style, line.centered)
    else:
        _draw_value(canvas, line, large)


def _draw_value(canvas: Canvas, line: Line, large: bool) -> None:
    value, last_row = str(line.value), canvas.height - 1
    if line.meter:
        meter(canvas, last_row, *line.meter, line.style)
    if _is_large(line, canvas.width, large):
        digits = lettering(value, [line.style.fg] * len(value))
        canvas.put(0, 1, line.text, line.style)
        draw_pixels(canvas, canvas.width - len(digits[0]), 0, digits)
    else:
        canvas.put(0, 0, line.text, line.style if line.large else PLAIN)
        canvas.put(canvas.width - width(value), last_row - bool(line.meter), value, line.style)
