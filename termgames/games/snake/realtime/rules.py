"""What every real-time mode shares: steering, steps and crashes."""

from abc import abstractmethod
from collections import deque
from typing import NamedTuple

from termgames.engine.game import Game, Lap
from termgames.engine.grid import DIRECTIONS, OPPOSITE, Cell
from termgames.engine.rng import Rng
from termgames.games.snake.arena import Field, Obstacle
from termgames.games.snake.body import Body
from termgames.games.snake.encoding import Snake
from termgames.games.snake.options import BoardOptions
from termgames.games.snake.realtime.start import lay_out, length_of

FIRST_STEP_MS = {1: 260, 2: 220, 3: 190, 4: 165, 5: 140, 6: 120, 7: 100, 8: 85, 9: 70}
PLAIN_WORTH = 10
MAX_QUEUED_TURNS = 3


class Bite(NamedTuple):
    at: int
    cell: Cell
    worth: int


class Bump(NamedTuple):
    at: int
    cell: Cell
    obstacle: Obstacle


def queue_turn(turns: deque[str], heading: str, direction: str) -> bool:
    """Add a turn to the queue. Returns False if it is no turn, or if too many wait already."""
    latest = turns[-1] if turns else heading
    if direction in (latest, OPPOSITE[latest]) or len(turns) == MAX_QUEUED_TURNS:
        return False
    turns.append(direction)
    return True


class SnakeGame(Game):
    """One snake that moves by the clock."""

    stage = 1  # Only the stages mode has more than one.
    eaten_in_stage = stage_began = 0

    def __init__(self, options: BoardOptions, rng: Rng) -> None:
        self.length = length_of(options)  # The snake has this length, or is growing to it.
        self.field, snake = self._lay_out(options)
        self.body = Body(self.field, snake)
        self.heading = "right"
        self.turns: deque[str] = deque()
        self.blocks: set[Cell] = set()
        self.steps = self.eaten = 0
        self.food: Cell | None = None
        self.bite: Bite | None = None
        self.bump: Bump | None = None
        self._first_step_ms = FIRST_STEP_MS[options.speed]
        self._rng = rng
        self._place_food()

    @property
    def snake(self) -> Snake:
        return self.body.snake

    @property
    def cause(self) -> str:
        return self.bump.obstacle if self.bump else "filled"

    @property
    def started(self) -> bool:
        return self.lap is not None

    @property
    @abstractmethod
    def step_ms(self) -> int: ...

    @property
    def worth(self) -> int:
        """What the food would score now."""
        return PLAIN_WORTH

    def act(self, action: str, now: int) -> bool:
        if action not in DIRECTIONS:
            return False
        if self.wake_at is None:
            return self._start_moving(action, now)
        return queue_turn(self.turns, self.heading, action)

    def wake(self, now: int) -> None:
        direction = self.turns.popleft() if self.turns else self.heading
        if obstacle := self.obstacle(direction):
            self._collide(direction, obstacle, now)
            return
        self.heading = direction
        self.steps += 1
        self._step(now)
        self.wake_at = now + self.step_ms

    def obstacle(self, direction: str) -> Obstacle | None:
        """What a step that way would run into."""
        if self._reverses(direction):
            return "body"
        cells, ahead = self.body.cells, self.field.ahead(self.snake.head, direction)
        if ahead == cells[-1] and len(cells) == self.length:
            return self.field.obstacle(ahead, (), self.blocks)  # The tail is leaving.
        return self.field.obstacle(ahead, self.body.occupied, self.blocks)

    def first_obstacle(self, direction: str) -> Obstacle | None:
        """What the first arrow would run into.

        One that points backwards starts the snake forwards.
        """
        return self.obstacle(self.heading if self._reverses(direction) else direction)

    def _lay_out(self, options: BoardOptions) -> tuple[Field, Snake]:
        return lay_out(options)

    def _reverses(self, direction: str) -> bool:
        return direction == OPPOSITE[self.heading] and self.snake.d > 0

    def _start_moving(self, direction: str, now: int) -> bool:
        if not self._reverses(direction):
            self.turns.append(direction)
        self.lap = self.lap or Lap(1, now)
        self.bump = None
        self.wake_at = now + self.step_ms
        return True

    def _collide(self, direction: str, obstacle: Obstacle, now: int) -> None:
        self.bump = Bump(now, self.field.ahead(self.snake.head, direction), obstacle)
        self.turns.clear()
        self.wake_at = None
        self.outcome = "loss"

    def _step(self, now: int) -> None:
        left = self.body.step(self.heading, grow=len(self.body.cells) < self.length)
        if self.snake.head == self.food:
            self.bite = Bite(now, self.snake.head, self.worth)
            self.score += self.bite.worth
            self.eaten += 1
            self._after_bite(left, now)

    def _after_bite(self, left: Cell | None, now: int) -> None:
        """Do what follows a bite. `left` is the cell that the tail has just left."""
        self._place_food()

    def _place_food(self) -> None:
        reachable = self.field.reachable(self.snake.head, self.blocks)
        free = [cell for cell in reachable if cell not in self.body.occupied]
        dead_ends = self.field.dead_ends(self.blocks)
        choices = self._food_spots([cell for cell in free if cell not in dead_ends] or free)
        self.food = self._rng.choice(choices) if choices else None
        self._food_placed = self.steps

    def _food_spots(self, nearest_first: list[Cell]) -> list[Cell]:
        return nearest_first
