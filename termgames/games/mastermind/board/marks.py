"""How pencil marks look."""

from collections.abc import Mapping

from termgames.drawing.canvas import Canvas
from termgames.drawing.style import GOOD, MUTED, PLAIN, STRONG, inverted
from termgames.games.mastermind.codes import DIGITS, Shape

# A mark says whether a colour is in a hole. Its key is (hole, colour).
Marks = Mapping[tuple[int, int], bool]


def spell_mark(color: int, mark: bool | None) -> str:
    return {None: f"{DIGITS[color]} ", False: "x ", True: f"{DIGITS[color]}!"}[mark]


def draw_marks(canvas: Canvas, shape: Shape, marks: Marks) -> int:
    """Draw the pencil marks, a row for each hole. Returns the rows used."""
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
