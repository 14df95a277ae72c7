"""The row of pegs that the player is putting together."""

from functools import partial

from termgames.drawing.canvas import Canvas
from termgames.drawing.style import ACCENT, GOOD, MUTED, PRIZE
from termgames.engine.view import Controls
from termgames.games.mastermind import keys
from termgames.games.mastermind.board.layout import Board
from termgames.games.mastermind.board.marks import Marks, spell_mark
from termgames.games.mastermind.board.pegs import draw_peg
from termgames.games.mastermind.codes import DIGITS, Code, Shape


class CodeEditor:
    def __init__(self, shape: Shape) -> None:
        self.shape = shape
        self.holes: list[int | None] = [None] * shape.pegs
        self.cursor = 0
        self._held: set[int] = set()

    def controls(self) -> Controls:
        return [
            keys.TYPE.each(self.type),
            keys.PICK.each(self._pick),
            keys.BACKSPACE.does(self._erase),
            keys.CLEAR.does(self._clear, ""),
        ]

    def type(self, digit: str) -> None:
        if digit in DIGITS[: self.shape.colors]:
            self.holes[self.cursor] = DIGITS.index(digit)
            self.cursor = self._first_free(after=self.cursor, default=self.cursor)

    def latest(self) -> tuple[int, int] | None:
        """The hole and colour of the peg under the cursor, or else of the one just typed."""
        holes = (hole for hole in range(self.cursor, -1, -1) if self.holes[hole] is not None)
        return next(((hole, self.holes[hole] or 0) for hole in holes), None)

    def hold(self) -> None:
        if self.holes[self.cursor] is not None:
            self._held ^= {self.cursor}

    def code(self) -> Code:
        """The row as a code. Raises BadInput with the reason if it is not one yet."""
        return self.shape.parse("".join(DIGITS[c] for c in self.holes if c is not None))

    def fill(self, code: Code) -> None:
        self._held = {hole for hole in self._held if self.holes[hole] == code[hole]}
        self.holes = list(code)

    def next_row(self) -> None:
        self.holes = [c if hole in self._held else None for hole, c in enumerate(self.holes)]
        self.cursor = self._first_free(after=-1, default=0)

    def draw(self, board: Board, y: int) -> None:
        size = board.size
        for hole, color in enumerate(self.holes):
            left = board.pegs_at + size.step * hole
            draw_peg(board.canvas, left, y, color, size, click=partial(self._go_to, hole))
            if hole in self._held:
                board.put(left + size.width, y, "=", PRIZE)
        left = board.pegs_at + size.step * self.cursor
        style = PRIZE if self.cursor in self._held else ACCENT
        board.put(left - 1, y, "[", style)
        board.put(left + size.width, y, "=" if self.cursor in self._held else "]", style)

    def draw_palette(self, canvas: Canvas, marks: Marks) -> int:
        """Draw the colours, with the marks of the hole under the cursor. Returns the rows used."""
        for color in range(self.shape.colors):
            row, column = divmod(color, (canvas.width + 1) // 4)
            click, mark = partial(self.type, DIGITS[color]), marks.get((self.cursor, color))
            draw_peg(canvas, 4 * column, row, color, click=click)
            if mark is not None:
                style = GOOD if mark else MUTED
                canvas.put(4 * column, row, spell_mark(color, mark).center(3), style, click)
        return row + 1

    def _go_to(self, hole: int) -> None:
        self.cursor = hole % self.shape.pegs

    def _pick(self, way: str) -> None:
        if way in ("left", "right"):
            self._go_to(self.cursor + (1 if way == "right" else -1))
            return
        color, by = self.holes[self.cursor], 1 if way == "up" else -1
        self.holes[self.cursor] = (min(0, by) if color is None else color + by) % self.shape.colors

    def _erase(self) -> None:
        if self.holes[self.cursor] is None:
            self.cursor = max(0, self.cursor - 1)
        self._clear()

    def _clear(self) -> None:
        self.holes[self.cursor] = None
        self._held.discard(self.cursor)

    def _first_free(self, after: int, default: int) -> int:
        holes = range(after + 1, self.shape.pegs)
        return next((hole for hole in holes if hole not in self._held), default)
