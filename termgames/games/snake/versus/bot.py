"""What a bot sees of a match of snakes."""

from termgames.engine.bot import MatchAdapter, State
from termgames.games.snake.bot import board_state, legal_turns, snake_state, turn_refusal
from termgames.games.snake.versus.rules import SnakeMatch


class VersusAdapter(MatchAdapter[SnakeMatch]):
    def state(self) -> State:
        game, snakes = self.game, [each.body.snake for each in self.game.snakes]
        field = game.field
        solid = game.walls | game.blocks | field.walls
        state = board_state(field.width, field.height, solid, snakes[self.seat])
        others = [snake_state(snakes[seat]) for seat in game.alive if seat != self.seat]
        state |= {"food": sorted(game.food), "others": others, "rising": sorted(game.rising)}
        return state | {"stage": game.heat} | super().state()

    def actions(self) -> list[str]:
        return legal_turns(self.game.snakes[self.seat].heading)

    def refusal(self, action: str) -> str | None:
        return turn_refusal(action, self.game.snakes[self.seat].heading)
