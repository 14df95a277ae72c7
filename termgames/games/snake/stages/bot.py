"""What a bot sees of the stages mode."""

from termgames.engine.bot import State
from termgames.games.snake.realtime.bot import G, RealTimeAdapter
from termgames.games.snake.stages.rules import Stages


class StagesAdapter(RealTimeAdapter[G]):
    def state(self) -> State:
        game, state = self.game, super().state()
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
