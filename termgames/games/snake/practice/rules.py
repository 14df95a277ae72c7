"""Practice: a move that would crash is refused, and the snake waits."""

from termgames.engine.grid import DIRECTIONS, OPPOSITE
from termgames.games.snake.arena import Obstacle
from termgames.games.snake.realtime.rules import Bump, SnakeGame


class Practice(SnakeGame):
    _collisions = 0

    @property
    def fate(self) -> object:
        return self.outcome, self._collisions

    @property
    def step_ms(self) -> int:
        return self._first_step_ms

    def act(self, action: str, now: int) -> bool:
        latest = self.turns[-1] if self.turns else self.heading
        if self.wake_at is not None and action == OPPOSITE[latest] and self.length > 1:
            self.bump = Bump(now, self.snake.head, "body")
            return True
        return super().act(action, now)

    def at_stake(self) -> bool:
        return False

    def _start_moving(self, direction: str, now: int) -> bool:
        if obstacle := self.obstacle(direction):
            self._collide(direction, obstacle, now)
            return True
        return super()._start_moving(direction, now)

    def _step(self, now: int) -> None:
        super()._step(now)
        self._end_if_trapped()

    def _collide(self, direction: str, obstacle: Obstacle, now: int) -> None:
        super()._collide(direction, obstacle, now)
        self._collisions += 1
        self._end_if_trapped()

    def _end_if_trapped(self) -> None:
        self.outcome = "loss" if all(map(self.obstacle, DIRECTIONS)) else None
