"""Classic Snake: each food adds a segment, and filling the board wins."""

from termgames.engine.grid import Cell
from termgames.games.snake.realtime.rules import SnakeGame


class Classic(SnakeGame):
    @property
    def step_ms(self) -> int:
        return self._first_step_ms * max(50, 100 - self.eaten // 2) // 100

    def _step(self, now: int) -> None:
        self.length += self.arena.ahead(self.snake.head, self.heading) == self.food
        super()._step(now)

    def _after_bite(self, left: Cell | None, now: int) -> None:
        self._place_food()
        if self.food is None:
            self.outcome = "win"
