"""The parts of a bot's state that Snake's modes share."""

from collections.abc import Set

from termgames.engine.bot import State
from termgames.engine.grid import DIRECTIONS, OPPOSITE, Cell
from termgames.games.snake.encoding import Snake, decimal
from termgames.i18n import _


def snake_state(snake: Snake) -> State:
    return {"x": snake.x, "y": snake.y, "d": decimal(snake.d)}


def turn_refusal(action: str, heading: str) -> str | None:
    if action not in DIRECTIONS:
        return None
    return _("a snake cannot go backwards") if action == OPPOSITE[heading] else ""


def board_state(width: int, height: int, solid: Set[Cell], snake: Snake) -> State:
    rows = [["."] * width for _y in range(height)]
    for x, y in solid:
        rows[y][x] = "#"
    return {"rows": list(map("".join, rows)), "you": snake_state(snake), "others": []}
