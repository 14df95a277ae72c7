"""How pencil marks look."""

from collections.abc import Mapping

from termgames.drawing.canvas import Canvas
from termgames.drawing.style import GOOD, MUTED, PLAIN, STRONG, inverted
from termgames.games.mastermind.codes import DIGITS, Shape

Marks = Mapping[tuple[int, int], bool]  # in or out, by (hole, colour)


def spell_mark(color: int, mark: bool | None) -> str:
    return {None: f"{DIGITS[color]} ", False: "x ", True: f"{DIGITS[color]}!"}[mark]


def draw_marks(canvas: Canvas, shape: Shape, marks: Marks) -> int:
    """A row for each hole. Returns the rows that it took."""
    step = min(3, (canvas.width - 2) // shape.colors)
    for hole in range(min(shape.pegs, canvas.height)):
        canvas.put(0, hole, f"{hole + 1}:", STRONG)
        for color in range(shape.colors):
            mark = marks.get((hole, color))
            style = {None: PLAIN, False: MUTED, True: inverted(GOOD)}[mark]
            canvas.put(
                step + step * color + (step < 2), hole, spell_mark(color, mark)[:step], style
            )
    return shape.pegs
