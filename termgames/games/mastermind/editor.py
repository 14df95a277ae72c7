"""The row of pegs that the player is putting together."""

from termgames.drawing.canvas import Canvas
from termgames.drawing.style import ACCENT, PRIZE
from termgames.games.mastermind.codes import DIGITS, Code, Shape
from termgames.games.mastermind.pegs import PITCH, draw_peg


class CodeEditor:
    def __init__(self, shape: Shape) -> None:
        self._shape = shape
        self._holes: list[int | None] = [None] * shape.pegs
        self._held: set[int] = set()
        self._cursor = 0

    def key(self, key: str) -> None:
        last = self._shape.pegs - 1
        if key in ("left", "right"):
            self._cursor = (self._cursor + (1 if key == "right" else -1)) % (last + 1)
        elif key in ("up", "down"):
            self._cycle(1 if key == "up" else -1)
        elif key.startswith("hole "):
            self._cursor = int(key.removeprefix("hole "))
        elif key == " " and self._holes[self._cursor] is not None:
            self._held ^= {self._cursor}
        elif key in ("backspace", "delete"):
            if self._holes[self._cursor] is None and key == "backspace":
                self._cursor = max(0, self._cursor - 1)
            self._holes[self._cursor] = None
            self._held.discard(self._cursor)
        elif len(key) == 1 and key in DIGITS[: self._shape.colors]:
            self._holes[self._cursor] = DIGITS.index(key)
            self._cursor = self._first_free(after=self._cursor, default=self._cursor)

    def code(self) -> Code:
        """Raises BadInput with the reason, if the row is no code yet."""
        return self._shape.parse("".join(DIGITS[c] for c in self._holes if c is not None))

    def fill(self, code: Code) -> None:
        self._held = {hole for hole in self._held if self._holes[hole] == code[hole]}
        self._holes = list(code)

    def next_row(self) -> None:
        self._holes = [c if hole in self._held else None for hole, c in enumerate(self._holes)]
        self._cursor = self._first_free(after=-1, default=0)

    def draw(self, canvas: Canvas, x: int, y: int) -> None:
        for hole, color in enumerate(self._holes):
            left = x + PITCH * hole
            draw_peg(canvas, left, y, color, click=f"hole {hole}")
            if hole in self._held:
                canvas.put(left, y - 1, "___" if canvas.look.ascii else "▄▄▄", PRIZE)
            if hole == self._cursor:
                canvas.put(left - 1, y, "[", ACCENT)
                canvas.put(left + 3, y, "]", ACCENT)

    def _first_free(self, after: int, default: int) -> int:
        holes = range(after + 1, self._shape.pegs)
        return next((hole for hole in holes if hole not in self._held), default)

    def _cycle(self, by: int) -> None:
        color = self._holes[self._cursor]
        first = 0 if by > 0 else -1
        self._holes[self._cursor] = (first if color is None else color + by) % self._shape.colors
