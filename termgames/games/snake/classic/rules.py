"""Classic Snake: each food makes it longer, and filling the board wins."""

from termgames.engine.grid import Cell
from termgames.games.snake.realtime.rules import SnakeGame

EARLY_GROWTH = 4  # A bite adds this much until the snake covers a fifth of the floor.
NEAREST_SPOTS, SPOTS_PER_BITE = 12, 40


class Classic(SnakeGame):
    """The first food comes near and the snake grows fast, so that the board is soon crowded."""

    @property
    def step_ms(self) -> int:
        return self._first_step_ms * max(50, 100 - self.eaten // 2) // 100

    @property
    def growth(self) -> int:
        return EARLY_GROWTH if 5 * (self.length + EARLY_GROWTH) <= self.field.floor_size else 1

    def _step(self, now: int) -> None:
        if self.field.ahead(self.snake.head, self.heading) == self.food:
            self.length += self.growth
        super()._step(now)

    def _after_bite(self, left: Cell | None, now: int) -> None:
        self._place_food()
        if self.food is None:
            self.outcome = "win"

    def _food_spots(self, nearest_first: list[Cell]) -> list[Cell]:
        near = nearest_first[: NEAREST_SPOTS + SPOTS_PER_BITE * (1 + self.eaten)]
        return near[NEAREST_SPOTS:] or near


class ClassicV1(Classic):
    """The first version of the rules: food comes anywhere, and a bite adds one segment."""

    @property
    def growth(self) -> int:
        return 1

    def _food_spots(self, nearest_first: list[Cell]) -> list[Cell]:
        return nearest_first
