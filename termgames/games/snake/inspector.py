"""The snake as its three integers, under the board."""

from termgames.drawing.panels import Layout
from termgames.drawing.style import ACCENT
from termgames.games.snake.body import Snake, decimal

MIN_WIDTH = 38


def draw_inspector(layout: Layout, snake: Snake, remark: str = "") -> None:
    start, digits, end = f"x={snake.x} y={snake.y} d=", decimal(snake.d), f"  {remark}".rstrip()
    room = max(MIN_WIDTH, layout.board.width) - len(start) - len(end)
    # The digits nearest the head are the ones that the player has just made.
    cut = digits if len(digits) <= room else "..." + digits[3 - room :]
    layout.caption(f"{start}{cut}{end}".ljust(room + len(start) + len(end)), ACCENT)
