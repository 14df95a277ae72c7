"""The rules of real-time Snake."""

from collections import deque
from typing import NamedTuple

from termgames.games.snake.arena import Obstacle
from termgames.games.snake.start import lay_out
from termgames.grid import DIRECTIONS, OPPOSITE, Cell
from termgames.rng import Rng
from termgames.rules import Game, Options

FIRST_STEP_MS = {1: 260, 2: 220, 3: 190, 4: 165, 5: 140, 6: 120, 7: 100, 8: 85, 9: 70}
FOODS_PER_STAGE = 10
FRESH_WORTH, STALE_WORTH = 50, 10
MAX_QUEUED_TURNS = 3


class Bite(NamedTuple):
    at: int
    cell: Cell
    worth: int


class Bump(NamedTuple):
    at: int
    cell: Cell
    obstacle: Obstacle


class SnakeGame(Game):
    def __init__(self, options: Options, rng: Rng) -> None:
        self.mode: str = options["mode"]
        self.length: int = options["length"]  # what it has, or is still growing to
        self.arena, self.snake = lay_out(options)
        self.heading = "right"
        self.turns: deque[str] = deque()
        self.blocks: set[Cell] = set()
        self.started = False
        self.eaten = self.eaten_in_stage = 0
        self.stage = 1
        self.stage_began = 0
        self.bite: Bite | None = None
        self.bump: Bump | None = None
        self._first_step_ms = FIRST_STEP_MS[options["speed"]]
        self._rng = rng
        self._place_food()

    @property
    def cells(self) -> list[Cell]:
        return self.arena.cells_of(self.snake)

    @property
    def step_ms(self) -> int:
        percent_faster = {
            "fixed": 8 * (self.stage - 1) + 2 * self.eaten_in_stage,
            "classic": self.eaten // 2,
            "practice": 0,
        }[self.mode]
        return self._first_step_ms * max(50, 100 - percent_faster) // 100

    @property
    def worth(self) -> int:
        """What the food would score now."""
        if self.mode != "fixed":
            return STALE_WORTH
        return max(STALE_WORTH, FRESH_WORTH - 5 * (self._food_age // 6))

    def act(self, action: str, now: int) -> bool:
        if action not in DIRECTIONS:
            return False
        if self.wake_at is None:
            self._set_off(action, now)
            return True
        latest = self.turns[-1] if self.turns else self.heading
        if action == OPPOSITE[latest] and self.mode == "practice" and self.length > 1:
            self.bump = Bump(now, self.snake.head, "body")
            return True
        if action in (latest, OPPOSITE[latest]) or len(self.turns) == MAX_QUEUED_TURNS:
            return False
        self.turns.append(action)
        return True

    def wake(self, now: int) -> None:
        direction = self.turns.popleft() if self.turns else self.heading
        if obstacle := self._obstacle(direction):
            self._collide(direction, obstacle, now)
            return
        self._step(direction, now)
        self.wake_at = now + self.step_ms
        if self.mode == "practice" and self._is_trapped():
            self.outcome = "loss"

    def _set_off(self, direction: str, now: int) -> None:
        if self.mode == "practice" and (obstacle := self._obstacle(direction)):
            self._collide(direction, obstacle, now)
            return
        if not self._reverses(direction):
            self.turns.append(direction)
        self.started = True
        self.bump = None
        self.wake_at = now + self.step_ms

    def _reverses(self, direction: str) -> bool:
        return direction == OPPOSITE[self.heading] and self.snake.d > 0

    def _obstacle(self, direction: str) -> Obstacle | None:
        if self._reverses(direction):
            return "body"
        cells = self.cells
        staying = cells if len(cells) < self.length else cells[:-1]
        return self.arena.obstacle(self.arena.ahead(cells[0], direction), staying, self.blocks)

    def _collide(self, direction: str, obstacle: Obstacle, now: int) -> None:
        self.bump = Bump(now, self.arena.ahead(self.snake.head, direction), obstacle)
        self.turns.clear()
        self.wake_at = None
        if self.mode != "practice" or self._is_trapped():
            self.outcome = "loss"

    def _is_trapped(self) -> bool:
        return all(map(self._obstacle, DIRECTIONS))

    def _step(self, direction: str, now: int) -> None:
        before = self.snake
        eats = self.arena.ahead(before.head, direction) == self.food
        if eats and self.mode == "classic":
            self.length += 1
        grows = before.length < self.length
        self.snake, self.heading = self.arena.moved(before, direction, grows), direction
        if not eats:
            self._food_age += 1
            return
        if self.mode == "fixed" and not grows:
            self.blocks.add(self.arena.cells_of(before)[-1])
        self._eat(now)

    def _eat(self, now: int) -> None:
        self.bite = Bite(now, self.snake.head, self.worth)
        self.score += self.worth
        self.eaten += 1
        self.eaten_in_stage += 1
        if self.mode == "fixed" and self.eaten_in_stage == FOODS_PER_STAGE:
            self._next_stage(now)
        self._place_food()
        if self.food is None and self.mode == "classic":
            self.outcome = "win"
        elif self.food is None:
            self._next_stage(now)
            self._place_food()

    def _next_stage(self, now: int) -> None:
        self.stage += 1
        self.stage_began = now
        self.eaten_in_stage = 0
        self.blocks.clear()

    def _place_food(self) -> None:
        body, dead_ends = set(self.cells), self.arena.dead_ends(self.blocks)
        free = [c for c in self.arena.reachable(self.snake.head, self.blocks) if c not in body]
        choices = [cell for cell in free if cell not in dead_ends] or free
        self.food: Cell | None = self._rng.choice(choices) if choices else None
        self._food_age: int = 0
