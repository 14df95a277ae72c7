"""Where everything goes on Mastermind's board, at the largest size that fits."""

from termgames.drawing.canvas import Canvas
from termgames.drawing.panels import PANEL_HEIGHTS, PANEL_WIDTHS
from termgames.drawing.style import ACCENT, MUTED, PLAIN, Style
from termgames.games.mastermind.board import pegs
from termgames.games.mastermind.board.pegs import LARGE, ROUND, SMALL, TINY, Size
from termgames.games.mastermind.codes import Turn

MOST_ROWS = 10  # A longer board scrolls.
SECRET_ROW = -1
PANEL_WIDTH = 24  # With less space than this beside the board, there is no panel.


def space_beside_a_panel(canvas: Canvas) -> Canvas:
    return canvas.region(0, 0, canvas.width - PANEL_WIDTH - 1, canvas.height)


class Board:
    def __init__(
        self, space: Canvas, holes: int, attempts: int, used: int, note_width: int = 0
    ) -> None:
        """Size a board so that `used` rows are in sight together.

        The empty ones below may scroll.
        """
        self.holes, self._note_width = holes, note_width
        self.size = size = self._largest(space, min(attempts, MOST_ROWS), min(attempts, used))
        self.visible = min(attempts, MOST_ROWS, self._rows_that_fit(space, size))
        self.pegs_at = self._pegs_at(size)
        self.number_at = self.pegs_at - 4 + (size is TINY)
        self.keys_at = self.pegs_at + size.step * holes
        self.note_at = self.keys_at + size.key_width * holes + 2
        self.width = min(space.width, self._width(size))
        self.height = self._height(size, self.visible)

    def with_panel(self, canvas: Canvas) -> tuple[Canvas, Canvas] | None:
        """The regions for the board and a panel, side by side; None if both do not fit."""
        is_cut = self.width == space_beside_a_panel(canvas).width
        if self.size is TINY and (is_cut or canvas.width < 64):
            return None
        columns = min(PANEL_WIDTHS[1], canvas.width - self.width - 1)
        gap = min(2, canvas.width - self.width - columns)
        rows = min(max(self.height, 20), canvas.height)
        both = canvas.middle(self.width + gap + columns, rows)
        panel = both.region(self.width + gap, 0, columns, min(rows, PANEL_HEIGHTS[1]))
        return both.region(0, 0, self.width, rows), panel

    def place(self, space: Canvas) -> None:
        self.canvas = canvas = space.middle(self.width, self.height)
        if pegs.has_slab(canvas.look):
            canvas.draw_cached(_draw_slab)

    def y_of(self, slot: int) -> int:
        """The middle row of a guess in sight, or of the secret."""
        size = self.size
        if slot == SECRET_ROW:
            return self._padding(size) + size.rows // 2
        return self.y_of(SECRET_ROW) + max(2, size.pitch) + slot * size.pitch

    def put(self, x: int, y: int, text: str, style: Style = PLAIN, click: pegs.Click = None) -> int:
        return self.canvas.put(x, y, text, pegs.on_slab(style, self.canvas.look), click)

    def draw_secret(self, secret: tuple[int | None, ...] | None) -> None:
        self._strip(SECRET_ROW).draw_cached(_draw_secret, self.size, self.holes, secret)

    def draw_row(self, slot: int, number: int, turn: Turn | None, active: bool = False) -> None:
        self._strip(slot).draw_cached(_draw_turn, self.size, self.holes, turn)
        self.put(self.number_at, self.y_of(slot), f"{number:2}", ACCENT if active else MUTED)

    def _strip(self, slot: int) -> Canvas:
        rows = self.size.rows
        return self.canvas.region(
            self.pegs_at, self.y_of(slot) - rows // 2, self.note_at - self.pegs_at, rows
        )

    def _largest(self, space: Canvas, wanted: int, used: int) -> Size:
        look = space.look
        needs = [(size, wanted) for size in LARGE] + [(ROUND, min(wanted, max(5, used)))]
        has_discs = look.pixels and look.colors == 256
        needs = [need for need in needs if has_discs and need[0].pitch <= look.max_scale + 1]
        for size, rows in *needs, (SMALL, min(wanted, max(5, used))):
            if self._width(size) <= space.width and self._rows_that_fit(space, size) >= rows:
                return size
        return TINY

    def _rows_that_fit(self, space: Canvas, size: Size) -> int:
        return 1 + (space.height - self._height(size, 1)) // size.pitch

    def _height(self, size: Size, rows: int) -> int:
        return 2 * self._padding(size) + size.rows + max(2, size.pitch) + (rows - 1) * size.pitch

    def _width(self, size: Size) -> int:
        keys = max(size.key_width * self.holes + 1, 7)
        margin = 1 if size is TINY else 2
        return self._pegs_at(size) + size.step * self.holes + keys + self._note_width + margin

    @staticmethod
    def _pegs_at(size: Size) -> int:
        return 3 if size is TINY else 5

    @staticmethod
    def _padding(size: Size) -> int:
        """Blank rows to add above and below: none where the pegs have a margin of their own."""
        return int(size is not TINY and 2 * size.rows <= size.width + (size.rows == 1) - 1)


def _draw_slab(canvas: Canvas) -> None:
    for y in range(canvas.height):
        canvas.put(0, y, " " * canvas.width, pegs.on_slab(PLAIN, canvas.look))


def _draw_secret(
    canvas: Canvas, size: Size, holes: int, secret: tuple[int | None, ...] | None
) -> None:
    _draw_slab(canvas)
    if secret:
        pegs.draw_code(canvas, 0, size.rows // 2, secret, size)
    else:
        pegs.draw_cover(canvas, 0, size.rows // 2, holes, size)


def _draw_turn(canvas: Canvas, size: Size, holes: int, turn: Turn | None) -> None:
    _draw_slab(canvas)
    pegs.draw_code(canvas, 0, size.rows // 2, (turn and turn.guess) or [None] * holes, size)
    if turn:
        pegs.draw_keys(canvas, size.step * holes, size.rows // 2, turn.answer, holes, size)
