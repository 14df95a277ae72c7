"""What a bot sees of the stages mode."""

from termgames.engine.bot import State
from termgames.games.snake.realtime.bot import RealTimeAdapter
from termgames.games.snake.stages.rules import Stages


class StagesAdapter(RealTimeAdapter):
    game: Stages

    def state(self) -> State:
        game, state = self.game, super().state()
        if game.bonus:
            state["food"].append(game.bonus.cell)
        return state | {
            "next_food": game.next_food,
            "bonus_until": game.bonus and game.bonus.until,
            "rising": sorted(game.rising),
            "trail": game.trail,
            "multiplier": game.multiplier,
            "steps_left": game.steps_left,
        }
