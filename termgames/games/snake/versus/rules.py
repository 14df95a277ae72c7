"""A match of snakes. All move at once, and are then judged together."""

from collections import Counter, deque
from itertools import product

from termgames.engine.grid import DIRECTIONS, Cell, beside
from termgames.engine.match import Match, best_of
from termgames.engine.rng import Rng
from termgames.games.snake.arena import Arena
from termgames.games.snake.body import Body
from termgames.games.snake.encoding import DIGITS, Snake
from termgames.games.snake.options import SnakeOptions
from termgames.games.snake.realtime.rules import FIRST_STEP_MS, queue_turn

WIDTH, HEIGHT, LENGTH = 28, 18, 8
FOODS, TRAIL = 3, 4
CLOSING_FROM, CLOSING_EVERY, CLOSING_WARNING = 170, 28, 14
# The starts are the same after half a turn, so that none is better.
_STARTS = ((9, 2), "right"), ((18, 15), "left"), ((18, 6), "left"), ((9, 11), "right")


class SeatSnake:
    """One seat's snake, in one heat."""

    def __init__(self, arena: Arena, head: Cell, heading: str) -> None:
        self.body = Body(arena, Snake(*head, int(str(DIGITS[heading]) * (LENGTH - 1))))
        self.heading, self.turns = heading, deque[str]()
        self.eaten = self.trail = 0
        self.crashed_at: int | None = None  # This is the step on which it crashed.

    @property
    def head(self) -> Cell:
        return self.body.snake.head

    def steer(self, direction: str) -> bool:
        return queue_turn(self.turns, self.heading, direction)

    def move(self) -> Cell | None:
        self.heading = self.turns.popleft() if self.turns else self.heading
        return self.body.step(self.heading)


class SnakeMatch(Match):
    def __init__(self, options: SnakeOptions, rng: Rng) -> None:
        self.arena, self.step_ms = Arena(WIDTH, HEIGHT), FIRST_STEP_MS[options.speed]
        super().__init__(options, rng)

    @property
    def alive(self) -> list[int]:
        return [seat for seat in self.seats if self.snakes[seat].crashed_at is None]

    def can_move(self, seat: int) -> bool:
        return super().can_move(seat) and seat in self.alive

    def _lay_out(self) -> None:
        starts = self._rng.sample(_STARTS[: len(self.seats)], len(self.seats))
        self.snakes = [SeatSnake(self.arena, *start) for start in starts]
        self.steps = 0
        self.blocks: set[Cell] = set()
        self.walls: set[Cell] = set()  # These walls have closed in.
        self.rising: set[Cell] = set()  # These walls are about to close in.
        self.food: set[Cell] = {(13, 8), (14, 9)}

    def _act(self, seat: int, action: str, now: int) -> bool:
        return action in DIRECTIONS and seat in self.alive and self.snakes[seat].steer(action)

    def _run(self, now: int) -> None:
        self.move_count += 1
        if now > self.began:
            self._step(now)
        if self.phase == "running":
            watched_only = not set(self.people) & set(self.alive)
            self.wake_at = now + self.step_ms // (4 if watched_only else 1)

    def _step(self, now: int) -> None:
        seats = self.alive
        snakes = [self.snakes[seat] for seat in seats]
        self.steps += 1
        if self.is_guess:
            snakes = [snake for snake in snakes if not self._would_crash(snake)]
        vacated = [snake.move() for snake in snakes]
        self._feed(snakes, vacated)
        self._close_in()
        if not self.is_guess:
            self._judge(snakes)
        self._place_food()
        if len(self.alive) < 2:
            winners = best_of(self.alive or seats, lambda seat: self.snakes[seat].eaten)
            self._end_heat(winners if len(winners) == 1 else [], now)

    def _would_crash(self, snake: SeatSnake) -> bool:
        """Whether its next cell is solid. In a guess, it then waits where it is."""
        ahead = beside(snake.head, snake.turns[0] if snake.turns else snake.heading)
        bodies = (self.snakes[seat].body for seat in self.alive)
        is_on_a_body = any(ahead in body.occupied and ahead != body.cells[-1] for body in bodies)
        return is_on_a_body or self._is_solid(ahead)

    def _is_solid(self, cell: Cell) -> bool:
        return cell in self.blocks or cell in self.walls or not self.arena.contains(cell)

    def _feed(self, snakes: list[SeatSnake], vacated: list[Cell | None]) -> None:
        for snake, cell in zip(snakes, vacated, strict=True):
            if snake.head in self.food:
                snake.eaten += 1
                snake.trail += TRAIL
            if cell and snake.trail:
                snake.trail -= 1
                self.blocks.add(cell)
        self.food -= {snake.head for snake in snakes}

    def _close_in(self) -> None:
        ring, since = divmod(self.steps - CLOSING_FROM, CLOSING_EVERY)
        if ring >= 0 and since == 0:
            cells = product(range(WIDTH), range(HEIGHT))
            self.rising = {
                (x, y) for x, y in cells if min(x, y, WIDTH - 1 - x, HEIGHT - 1 - y) == ring
            }
            self.food -= self.rising
        elif since == CLOSING_WARNING:
            self.walls, self.rising = self.walls | self.rising, set()

    def _judge(self, snakes: list[SeatSnake]) -> None:
        """Mark the snakes that have crashed.

        Heads that swap places each land on the other's neck.
        """
        covered = Counter(cell for snake in snakes for cell in snake.body.cells)
        for snake in snakes:
            if self._is_solid(snake.head) or covered[snake.head] > 1:
                snake.crashed_at = self.steps
                self.falls += 1

    def _place_food(self) -> None:
        if len(self.food) < FOODS:
            cell = self._rng.below(WIDTH), self._rng.below(HEIGHT)
            bodies = (self.snakes[seat].body.occupied for seat in self.alive)
            if not any(cell in taken for taken in (self.blocks, self.walls, self.rising, *bodies)):
                self.food.add(cell)
