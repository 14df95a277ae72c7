"""The parts of a bot's state that Snake's modes share."""

from collections.abc import Set
from functools import lru_cache

from termgames.engine.bot import State
from termgames.engine.grid import DIRECTIONS, OPPOSITE, Cell
from termgames.games.snake.encoding import Snake, decimal
from termgames.i18n import _


def snake_state(snake: Snake) -> State:
    return {"x": snake.x, "y": snake.y, "d": decimal(snake.d)}


def legal_turns(heading: str) -> list[str]:
    return [way for way in DIRECTIONS if way != OPPOSITE[heading]]


def turn_refusal(action: str, heading: str) -> str | None:
    if action not in DIRECTIONS:
        return None
    return _("a snake cannot go backwards") if action == OPPOSITE[heading] else ""


def board_state(width: int, height: int, solid: Set[Cell], snake: Snake) -> State:
    return {"rows": _rows(width, height, frozenset(solid)), "you": snake_state(snake), "others": []}


@lru_cache(maxsize=1)
def _rows(width: int, height: int, solid: frozenset[Cell]) -> list[str]:
    rows = [["."] * width for _y in range(height)]
    for x, y in solid:
        rows[y][x] = "#"
    return list(map("".join, rows))
