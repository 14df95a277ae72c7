"""What is on the screen, kept between frames so that a frame costs only as much as it changes.

Screens draw everything in every frame, but drawing only lists strokes. The rows whose strokes
are those of the last frame are not looked at again.
"""

from collections.abc import Iterable, Sequence
from itertools import compress
from operator import ne

from termgames.drawing.style import PLAIN, Look, Style

# A stroke is a run of cells on one row: its row, its first column, its characters and its styles.
Stroke = tuple[int, int, Sequence[str], Sequence[Style]]
Row = tuple[list[str], list[Style]]


def paint(strokes: Iterable[Stroke], rows: Iterable[int], width: int) -> dict[int, Row]:
    """These rows as the strokes leave them, with later strokes on top of earlier ones."""
    painted = {y: ([" "] * width, [PLAIN] * width) for y in rows}
    for y, x, chars, styles in strokes:
        if y in painted:
            row, end = painted[y], x + len(chars)
            row[0][x:end], row[1][x:end] = chars, styles
    return painted


class Frame:
    """The cells of the whole screen. It starts blank."""

    def __init__(self, width: int, height: int, look: Look) -> None:
        self.width, self.height, self.look = width, height, look
        self.rows = paint((), range(height), width)
        self._strokes: list[Stroke] = []

    def update(self, strokes: list[Stroke]) -> dict[int, Row]:
        """Take the next frame's strokes. Returns the rows that may have changed, as they were."""
        old, self._strokes = self._strokes, strokes.copy()
        differs = list(map(ne, old, strokes))
        changed = *compress(old, differs), *compress(strokes, differs)
        unpaired = old[len(strokes) :] + strokes[len(old) :]
        touched = sorted({stroke[0] for stroke in (*changed, *unpaired)})
        before = {y: self.rows[y] for y in touched}
        if touched:
            self.rows |= paint(strokes, touched, self.width)
        return before
