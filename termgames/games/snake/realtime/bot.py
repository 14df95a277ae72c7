"""What a bot sees of a real-time round."""

from typing import TypeVar

from termgames.engine.bot import BotAdapter, State
from termgames.engine.grid import DIRECTIONS
from termgames.engine.simulation import Simulation
from termgames.games.snake.bot import board_state, legal_turns, turn_refusal
from termgames.games.snake.realtime.rules import SnakeGame
from termgames.i18n import _

G = TypeVar("G", bound=SnakeGame)


class RealTimeAdapter(BotAdapter[G]):
    def state(self) -> State:
        game, field = self.game, self.game.field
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

    def advance(self, clock: Simulation) -> None:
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
