"""What a bot sees of a snake, and of the real-time modes that are played alone."""

from collections.abc import Set
from functools import lru_cache
from typing import TypeVar

from termgames.engine.adapter import BotAdapter, Clock, State
from termgames.engine.grid import DIRECTIONS, OPPOSITE, Cell
from termgames.games.snake.field import Snake, decimal
from termgames.games.snake.realtime import SnakeGame
from termgames.games.snake.stages import Stages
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


G = TypeVar("G", bound=SnakeGame)


class RealTimeAdapter(BotAdapter[G]):
    def state(self) -> State:
        game = self.game
        field = self.game.field
        state = board_state(field.width, field.height, field.walls | game.blocks, game.snake)
        return state | {"food": [game.food] if game.food else [], "stage": game.stage}

    def actions(self) -> list[str]:
        game = self.game
        if game.started:
            return legal_turns(game.heading)
        return [way for way in legal_turns(game.heading) if not game.first_obstacle(way)]

    def refusal(self, action: str) -> str | None:
        if action in DIRECTIONS and not self.game.started:
            return _("that way is blocked")
        return turn_refusal(action, self.game.heading)

    def advance(self, clock: Clock) -> None:
        game = self.game
        if game.wake_at is None:  # The snake starts by itself, straight on if it can.
            ways = sorted(
                DIRECTIONS, key=lambda way: (bool(game.obstacle(way)), way != game.heading)
            )
            clock.act(ways[0])
        if game.wake_at is None:
            clock.act("resign")  # The snake is boxed in.
        else:
            clock.advance(game.wake_at)


class StagesAdapter(RealTimeAdapter[G]):
    def state(self) -> State:
        game = self.game
        state = super().state()
        if not isinstance(game, Stages):  # The first version of the rules has none of this.
            return state
        if game.bonus:
            state["food"] = [*filter(None, [game.food]), game.bonus.cell]
        return state | {
            "next_food": game.next_food,
            "bonus_until": game.bonus and game.bonus.until,
            "rising": sorted(game.rising),
            "trail": game.trail,
            "multiplier": game.multiplier,
            "steps_left": game.steps_left,
        }
