"""The snake as its three integers, under the board, and each digit on the cell that it led to."""

from collections.abc import Iterable

from termgames.drawing.camera import Camera
from termgames.drawing.panels import Layout
from termgames.drawing.style import ACCENT, BLACK, Style
from termgames.engine.grid import Cell
from termgames.games.snake.art import skins
from termgames.games.snake.encoding import Snake, decimal

MIN_WIDTH = 38
_ON_THE_SNAKE = Style(BLACK, skins.GREEN.scales)


def draw_inspector(
    layout: Layout, camera: Camera, snake: Snake, cells: Iterable[Cell], remark: str = ""
) -> None:
    start, digits, end = f"x={snake.x} y={snake.y} d=", decimal(snake.d), f"  {remark}".rstrip()
    room = max(MIN_WIDTH, layout.board.width) - len(start) - len(end)
    # The digits nearest the head are the ones that the player has just made.
    cut = digits if len(digits) <= room else "..." + digits[3 - room :]
    layout.caption(f"{start}{cut}{end}".ljust(room + len(start) + len(end)), ACCENT)
    if layout.scale > 1:
        for cell, digit in zip(cells, reversed(digits[-room:] if snake.d else ""), strict=False):
            camera.label(cell, digit, _ON_THE_SNAKE)
