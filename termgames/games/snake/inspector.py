"""The inspector, which shows a snake as its three integers."""

from collections.abc import Iterable

from termgames.drawing.camera import Camera
from termgames.drawing.panels import Layout
from termgames.drawing.style import ACCENT, BLACK, Style
from termgames.engine.grid import Cell
from termgames.games.snake.art import GREEN
from termgames.games.snake.field import DIGITS, Body, Snake, decimal
from termgames.i18n import _

MIN_WIDTH = 38
LEAST_DIGITS = 8
_ON_THE_SNAKE = Style(BLACK, GREEN.scales)


def last_step(body: Body) -> str:
    """The digit that entered `d` at the last step, and the one that left it."""
    if body.moved_at is None or not body.snake.d:
        return ""
    way = body.tails_step
    return in_and_out(body.snake.d % 10, DIGITS[way] if way else None)


def in_and_out(entered: int, left: int | None) -> str:
    return _("in {entered}, out {left}", entered=entered, left=left or "-")


def draw_inspector(
    layout: Layout, camera: Camera, snake: Snake, cells: Iterable[Cell], remark: str = ""
) -> None:
    start = f"x={snake.x} y={snake.y} d="
    digits = decimal(snake.d)
    end = f"  {remark}".rstrip()
    space = max(MIN_WIDTH, layout.board.width) - len(start) - len(end)
    if space < min(len(digits), LEAST_DIGITS):  # The digits matter more than the remark.
        space = space + len(end)
        end = ""
    # The digits nearest the head are the ones that the player has just made.
    cut = digits if len(digits) <= space else "..." + digits[3 - space :]
    layout.caption(f"{start}{cut}{end}".ljust(space + len(start) + len(end)), ACCENT)
    if layout.scale.side > 1:
        for cell, digit in zip(cells, reversed(digits[-space:] if snake.d else ""), strict=False):
            camera.label(cell, digit, _ON_THE_SNAKE)
