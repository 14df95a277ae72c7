"""What a bot sees of Snake."""

from collections.abc import Set
from typing import Any

from termgames.engine.bot import BotLink, Clock, MatchLink, State
from termgames.engine.grid import DIRECTIONS, OPPOSITE, Cell
from termgames.games.snake.body import Snake, decimal
from termgames.games.snake.puzzle.rules import Puzzling
from termgames.games.snake.realtime.rules import SnakeGame
from termgames.games.snake.rules import AnySnakeGame
from termgames.games.snake.stages.rules import Stages
from termgames.games.snake.versus.rules import SnakeMatch
from termgames.i18n import _


def _spelt(snake: Snake) -> State:
    return {"x": snake.x, "y": snake.y, "d": decimal(snake.d)}


def _turn_objection(action: str, heading: str) -> str | None:
    if action not in DIRECTIONS:
        return None
    return _("a snake cannot go backwards") if action == OPPOSITE[heading] else ""


def _board(width: int, height: int, solid: Set[Cell], snake: Snake) -> State:
    rows = [["."] * width for _y in range(height)]
    for x, y in solid:
        rows[y][x] = "#"
    return {"rows": list(map("".join, rows)), "you": _spelt(snake), "others": []}


class RealTimeLink(BotLink[SnakeGame]):
    def state(self) -> State:
        game, arena = self.game, self.game.arena
        state = _board(arena.width, arena.height, arena.walls | game.blocks, game.snake)
        state |= {"food": [game.food] if game.food else [], "stage": game.stage}
        if isinstance(game, Stages):
            state["food"] += [game.bonus.cell] if game.bonus else []
            state |= {
                "next_food": game.next_food,
                "bonus_until": game.bonus and game.bonus.until,
                "rising": sorted(game.rising),
                "trail": game.trail,
                "multiplier": game.multiplier,
                "steps_left": game.steps_left,
            }
        return state

    def objection(self, action: str) -> str | None:
        if action in DIRECTIONS and not self.game.started:
            return _("that way is blocked")
        return _turn_objection(action, self.game.heading)

    def go_on(self, clock: Clock) -> None:
        game = self.game
        if game.wake_at is None:  # it sets off by itself, straight on if it can
            ways = sorted(
                DIRECTIONS, key=lambda way: (bool(game.obstacle(way)), way != game.heading)
            )
            clock.act(ways[0])
        if game.wake_at is None:
            clock.act("resign")  # it is boxed in
        else:
            clock.advance(game.wake_at)


class PuzzleLink(BotLink[Puzzling]):
    def state(self) -> State:
        puzzle, (snake, fruit, blocks) = self.game.puzzle, self.game.position
        state = _board(puzzle.width, puzzle.height, puzzle.walls | blocks, snake)
        return state | {"food": sorted(fruit), "rings": sorted(puzzle.rings), "stage": 1}

    def objection(self, action: str) -> str | None:
        if action in DIRECTIONS:
            return _("that way is blocked")
        return "" if action in ("undo", "redo", "restart", "hint") else None


class VersusLink(MatchLink[SnakeMatch]):
    def state(self) -> State:
        game, snakes = self.game, [each.crawler.snake for each in self.game.snakes]
        state = _board(game.arena.width, game.arena.height, game.walls | game.blocks, snakes[0])
        others = [_spelt(snakes[seat]) for seat in game.alive if seat]
        state |= {"food": sorted(game.food), "others": others, "rising": sorted(game.rising)}
        return state | {"stage": game.heat} | super().state()

    def objection(self, action: str) -> str | None:
        return _turn_objection(action, self.game.snakes[0].heading)


def new_link(game: AnySnakeGame) -> BotLink[Any]:
    if isinstance(game, SnakeMatch):
        return VersusLink(game)
    return PuzzleLink(game) if isinstance(game, Puzzling) else RealTimeLink(game)
