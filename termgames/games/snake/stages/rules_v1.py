"""Version 1 of the fixed mode. Records depend on it, so it never changes."""

from termgames.engine.grid import Cell
from termgames.games.snake.realtime.rules import PLAIN_WORTH, SnakeGame

FOODS_PER_STAGE = 10
FRESH_WORTH = 50


class StagesV1(SnakeGame):
    @property
    def step_ms(self) -> int:
        percent_faster = 8 * (self.stage - 1) + 2 * self.eaten_in_stage
        return self._first_step_ms * max(50, 100 - percent_faster) // 100

    @property
    def worth(self) -> int:
        """What the food would score now. A bite is priced before its own step is counted."""
        age = self.steps - self._food_placed - (self.snake.head == self.food)
        return max(PLAIN_WORTH, FRESH_WORTH - 5 * (age // 6))

    def _after_bite(self, left: Cell | None, now: int) -> None:
        if left:
            self.blocks.add(left)
        self.eaten_in_stage += 1
        if self.eaten_in_stage == FOODS_PER_STAGE:
            self._next_stage(now)
        self._place_food()
        if self.food is None:
            self._next_stage(now)
            self._place_food()

    def _next_stage(self, now: int) -> None:
        self.stage += 1
        self.stage_began = now
        self.eaten_in_stage = 0
        self.blocks.clear()
