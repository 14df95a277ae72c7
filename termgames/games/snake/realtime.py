"""The rules that every real-time mode shares, with the classic and the practice mode."""

from abc import abstractmethod
from collections import deque
from typing import NamedTuple

from termgames.engine.game import Game, Lap, Rng
from termgames.engine.grid import DIRECTIONS, OPPOSITE, Cell
from termgames.engine.levels import Level
from termgames.engine.options import Size
from termgames.engine.work import Work
from termgames.errors import BadInput
from termgames.games.snake.field import Body, Field, Obstacle, Snake, level_field, shared_field
from termgames.games.snake.options import USUAL_LENGTH, BoardOptions
from termgames.i18n import _


def lay_out(options: BoardOptions) -> tuple[Field, Snake]:
    """The field and the snake that a round starts with.

    Raises BadInput if the snake does not fit.
    """
    length = length_of(options)
    level = options.level
    if isinstance(level, str):
        field, snake = _open_board(options)
    else:
        field, snake = _level(level, options)
    space = len(field.reachable(snake.head)) if field.walls else field.floor_size
    if space == 1 and not isinstance(level, str):
        raise BadInput(_("the snake is walled in where it starts"))
    if length >= space:
        message = _("--length {length} leaves no room for food: the snake can reach {space} cells")
        raise BadInput(message.format(length=length, space=space))
    return field, snake


def preparing(options: BoardOptions, seed: int) -> Work[None]:
    level = options.level
    if isinstance(level, str):
        field = _open_board(options)[0]
    else:
        field = level_field(level, options.wrap)[0]
    yield from field.preparing()


def length_of(options: BoardOptions) -> int:
    """The snake's length. The usual one gives way to a level that has no space for it."""
    if isinstance(options.level, str) or options.length != USUAL_LENGTH:
        return options.length
    field, start = level_field(options.level, options.wrap)
    space = len(field.reachable(start))
    return USUAL_LENGTH if space > USUAL_LENGTH else max(1, space // 3)


def _open_board(options: BoardOptions) -> tuple[Field, Snake]:
    length = options.length
    width, height = Size.sides(options.size)
    if length > width:
        message = _("a snake of --length {length} is wider than a board of --size {size}")
        raise BadInput(message.format(length=length, size=options.size))
    head = length - 1 + (width - length) // 5, height // 2
    return shared_field(width, height, frozenset(), options.wrap), Snake.straight(head, length)


def _level(level: Level, options: BoardOptions) -> tuple[Field, Snake]:
    field, start = level_field(level, options.wrap)
    x, y = start
    length = length_of(options)
    fits = all(field.is_floor((x - back, y)) for back in range(length))
    # A snake that does not fit starts as a head alone, and comes out of the start cell.
    return field, Snake.straight(start, length if fits else 1)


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
    eaten_in_stage = 0
    stage_began = 0
    is_time_up = False

    def __init__(self, options: BoardOptions, rng: Rng) -> None:
        self.length = length_of(options)  # The snake has this length, or is growing to it.
        self.field, snake = self._lay_out(options)
        self.body = Body(self.field, snake)
        self.heading = "right"
        self.turns: deque[str] = deque()
        self.blocks: set[Cell] = set()
        self.steps = 0
        self.eaten = 0
        self.food: Cell | None = None
        self.bite: Bite | None = None
        self.bump: Bump | None = None
        self.time_limit_ms = 1000 * options.seconds  # With 0, there is no limit.
        self._first_step_ms = FIRST_STEP_MS[options.speed]
        self._rng = rng
        self._place_food()

    @property
    def snake(self) -> Snake:
        return self.body.snake

    @property
    def cause(self) -> str:
        if self.bump:
            return self.bump.obstacle
        return "time" if self.is_time_up else "filled"

    def time_left(self, now: int) -> int:
        """What is left of the time limit, which runs from the first step."""
        spent = now - self.lap.began if self.lap else 0
        return max(0, self.time_limit_ms - spent)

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
        if self.time_limit_ms and not self.time_left(now):
            self.is_time_up = True
            self.outcome = self.outcome or "win"

    def obstacle(self, direction: str) -> Obstacle | None:
        """What a step that way would run into."""
        if self._reverses(direction):
            return "body"
        cells = self.body.cells
        ahead = self.field.ahead(self.snake.head, direction)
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
        left = self.body.step(self.heading, now, grow=len(self.body.cells) < self.length)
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


EARLY_GROWTH = 4  # A bite adds this much until the snake covers a fifth of the floor.
NEAREST_SPOTS = 12
SPOTS_PER_BITE = 40


class Classic(SnakeGame):
    """The first food comes near and the snake grows fast, so that the board is soon crowded."""

    @property
    def step_ms(self) -> int:
        return self._first_step_ms * max(50, 100 - self.eaten // 2) // 100

    @property
    def growth(self) -> int:
        if 5 * (self.length + EARLY_GROWTH) > self.field.floor_size:
            return 1
        return EARLY_GROWTH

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
