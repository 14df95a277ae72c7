"""The snake as its three integers, under the board, and each digit on the cell that it led to."""

from collections.abc import Iterable

from termgames.drawing.camera import Camera
from termgames.drawing.panels import Layout
from termgames.drawing.style import ACCENT, BLACK, Style
from termgames.engine.grid import DIRECTIONS, Cell
from termgames.games.snake.art import skins
from termgames.games.snake.body import Body
from termgames.games.snake.encoding import DIGITS, Snake, decimal
from termgames.i18n import _

MIN_WIDTH, LEAST_DIGITS = 38, 8
_ON_THE_SNAKE = Style(BLACK, skins.GREEN.scales)


def last_step(body: Body) -> str:
    """The digit that entered `d` at the last step, and the one that left it."""
    if not (body.has_moved and body.snake.d):
        return ""
    ways = (
        way
        for way in DIRECTIONS
        if body.vacated and body.field.ahead(body.vacated, way) == body.cells[-1]
    )
    return in_and_out(body.snake.d % 10, next((DIGITS[way] for way in ways), None))


def in_and_out(entered: int, left: int | None) -> str:
    return _("in {entered}, out {left}", entered=entered, left=left or "-")


def draw_inspector(
    layout: Layout, camera: Camera, snake: Snake, cells: Iterable[Cell], remark: str = ""
) -> None:
    start, digits, end = f"x={snake.x} y={snake.y} d=", decimal(snake.d), f"  {remark}".rstrip()
    space = max(MIN_WIDTH, layout.board.width) - len(start) - len(end)
    if space < min(len(digits), LEAST_DIGITS):  # The digits matter more than the remark.
        space, end = space + len(end), ""
    # The digits nearest the head are the ones that the player has just made.
    cut = digits if len(digits) <= space else "..." + digits[3 - space :]
    layout.caption(f"{start}{cut}{end}".ljust(space + len(start) + len(end)), ACCENT)
    if layout.scale > 1:
        for cell, digit in zip(cells, reversed(digits[-space:] if snake.d else ""), strict=False):
            camera.label(cell, digit, _ON_THE_SNAKE)
