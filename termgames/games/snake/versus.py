"""A match of snakes, and the computer as a rival. All move at once, and are judged together."""

from __future__ import annotations

from collections import Counter, deque
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from termgames.engine.adapter import MatchAdapter, State
from termgames.engine.game import Rival, Rng
from termgames.engine.grid import DIRECTIONS, OPPOSITE, Cell, around, beside, manhattan
from termgames.engine.levels import check_match_size
from termgames.engine.match import Match, best_of
from termgames.errors import BadInput
from termgames.games.snake.bots import board_state, legal_turns, snake_state, turn_refusal
from termgames.games.snake.field import (
    DIGITS,
    Body,
    Field,
    Obstacle,
    Snake,
    level_field,
    shared_field,
)
from termgames.games.snake.options import VersusOptions
from termgames.games.snake.realtime import FIRST_STEP_MS, queue_turn
from termgames.i18n import _

WIDTH = 28
HEIGHT = 18
LENGTH = 8
RUN_UP = 3  # A snake starts with this many free cells ahead of it.
Start = tuple[Cell, str]  # A start is the head's cell and its heading.
# The starts are the same after half a turn, so that none is better.
_STARTS = ((9, 2), "right"), ((18, 15), "left"), ((18, 6), "left"), ((9, 11), "right")


def lay_out(options: VersusOptions) -> tuple[Field, list[Start]]:
    """The field, and a start for each seat. Raises BadInput if the snakes do not fit."""
    seats = options.players + options.rivals
    if isinstance(options.level, str):
        return shared_field(WIDTH, HEIGHT), list(_STARTS[:seats])
    check_match_size(options.level)
    field, start = level_field(options.level, wraps=False)
    starts = _starts_in(field, start)
    if len(starts) < seats:
        raise BadInput(_("this level has no room for {count} snakes", count=seats))
    return field, starts[:seats]


@lru_cache(maxsize=2)
def _starts_in(field: Field, entrance: Cell) -> list[Start]:
    """Straight lanes that do not meet, each as near as can be to a start of the open field."""
    free = set(field.reachable(entrance))
    starts: list[Start] = []
    for (x, y), heading in _STARTS:
        wanted = x * field.width // WIDTH, y * field.height // HEIGHT
        nearest = sorted(free, key=lambda cell: (manhattan(cell, wanted), cell))
        choices = ((cell, way) for cell in nearest for way in (heading, *DIRECTIONS))
        if start := next((each for each in choices if free.issuperset(_lane(each))), None):
            starts.append(start)
            free -= set(_lane(start))
    return starts


def _lane(start: Start) -> list[Cell]:
    x, y = start[0]
    across, down = DIRECTIONS[start[1]]
    return [(x + across * step, y + down * step) for step in range(1 - LENGTH, 1 + RUN_UP)]


# A match of snakes. All move at once, and are then judged together.
FOODS = 3
TRAIL = 4
CLOSING_FROM = 170
CLOSING_EVERY = 28
CLOSING_WARNING = 14
FRUITS_TO_RETURN = 2  # A phantom that has eaten this many is solid again.


class SeatSnake:
    """One seat's snake, in one heat."""

    def __init__(self, field: Field, head: Cell, heading: str) -> None:
        self.body = Body(field, Snake(*head, int(str(DIGITS[heading]) * (LENGTH - 1))))
        self.heading = heading
        self.turns = deque[str]()
        self.eaten = 0
        self.trail = 0
        self.bite: tuple[Cell, int] | None = None  # The snake last ate on this cell, at this time.
        self.crashed_at: int | None = None  # The time of a crash is counted in steps.
        self.hit: Obstacle | int = "wall"  # A number is the seat whose snake it hit.

    def __deepcopy__(self, memo: object) -> SeatSnake:
        twin = object.__new__(SeatSnake)
        vars(twin).update(vars(self), body=self.body.__deepcopy__(memo), turns=self.turns.copy())
        return twin

    @property
    def head(self) -> Cell:
        return self.body.snake.head

    def steer(self, direction: str) -> bool:
        return queue_turn(self.turns, self.heading, direction)

    def move(self, now: int) -> Cell | None:
        if self.turns:
            self.heading = self.turns.popleft()
        return self.body.step(self.heading, now)


class SnakeMatch(Match):
    """A person who has crashed plays on as a phantom, which only fruit can touch."""

    phantoms: dict[int, SeatSnake]

    def __init__(self, options: VersusOptions, rng: Rng) -> None:
        self.field, self._starts = lay_out(options)
        self.step_ms = FIRST_STEP_MS[options.speed]
        super().__init__(options, rng)

    @property
    def position(self) -> tuple[object, ...]:
        return *super().position, [each.body.snake for each in self.snakes], sorted(self.food)

    @property
    def alive(self) -> list[int]:
        return [seat for seat in self.seats if self.snakes[seat].crashed_at is None]

    def can_move(self, seat: int) -> bool:
        return super().can_move(seat) and seat in self.alive

    def _lay_out(self) -> None:
        self._starts_now = self._rng.sample(self._starts, len(self.seats))
        self.snakes = [SeatSnake(self.field, *start) for start in self._starts_now]
        self.steps = 0
        self.phantoms = {}
        self._steered: set[int] = set()  # A phantom lies still until its first key.
        self.blocks: set[Cell] = set()
        self.walls: set[Cell] = set()  # The walls close in during a long heat.
        self.rising: set[Cell] = set()  # A rising wall is about to close in.
        middle_x, middle_y = self.field.width // 2, self.field.height // 2
        self.food = set(filter(self.is_free, [(middle_x - 1, middle_y - 1), (middle_x, middle_y)]))

    def _act(self, seat: int, action: str, now: int) -> bool:
        if action not in DIRECTIONS:
            return False
        if seat not in self.phantoms:
            return seat in self.alive and self.snakes[seat].steer(action)
        is_first_key = seat not in self._steered
        self._steered.add(seat)
        return self.phantoms[seat].steer(action) or is_first_key

    def _run(self, now: int) -> None:
        self.move_count += 1
        if now > self.began:
            self._step(now)
        if self.phase == "running":
            self.wake_at = now + self.step_ms // (1 if self._is_anybody_steering else 4)

    @property
    def _is_anybody_steering(self) -> bool:
        # Somebody who has only just crashed gets a moment to take up their phantom.
        latest = max((self.snakes[seat].crashed_at or 0 for seat in self.phantoms), default=None)
        is_deciding = latest is not None and self.steps < latest + LENGTH
        return not set(self.people).isdisjoint(self.alive) or is_deciding or bool(self._steered)

    def _step(self, now: int) -> None:
        seats = self.alive
        snakes = [self.snakes[seat] for seat in seats]
        if self.is_forecast:  # A snake waits rather than crash, as a late key could still turn it.
            snakes = [snake for snake in snakes if not self._would_crash(snake, snakes)]
        self.steps += 1
        vacated = [snake.move(now) for snake in snakes]
        self._feed(snakes, vacated, now)
        self._close_in()
        if not self.is_forecast:
            self._judge(snakes)
        self._place_food()
        if len(self.alive) < 2:
            winners = best_of(self.alive or seats, lambda seat: self.snakes[seat].eaten)
            self._end_heat(winners if len(winners) == 1 else [], now)
        else:
            self._step_phantoms(now)

    def _would_crash(self, snake: SeatSnake, snakes: list[SeatSnake]) -> bool:
        way = snake.turns[0] if snake.turns else snake.heading
        ahead = beside(snake.head, way)
        bodies = (each.body for each in snakes)
        is_on_a_body = any(ahead in body.occupied and ahead != body.cells[-1] for body in bodies)
        return is_on_a_body or self._is_solid(ahead)

    def _is_solid(self, cell: Cell) -> bool:
        return cell in self.blocks or cell in self.walls or not self.field.is_floor(cell)

    def _feed(self, snakes: list[SeatSnake], vacated: list[Cell | None], now: int) -> None:
        for snake, cell in zip(snakes, vacated, strict=True):
            if snake.head in self.food:
                snake.eaten += 1
                snake.trail += TRAIL
                snake.bite = snake.head, now
            if cell and snake.trail:
                snake.trail -= 1
                self.blocks.add(cell)
        self.food -= {snake.head for snake in snakes}

    def _close_in(self) -> None:
        ring, since = divmod(self.steps - CLOSING_FROM, CLOSING_EVERY)
        if ring >= 0 and since == 0:
            width, height = self.field.width, self.field.height
            cells = product(range(width), range(height))
            self.rising = {
                (x, y) for x, y in cells if min(x, y, width - 1 - x, height - 1 - y) == ring
            }
            self.food -= self.rising
        elif since == CLOSING_WARNING:
            self.walls = self.walls | self.rising
            self.rising = set()

    def _judge(self, snakes: list[SeatSnake]) -> None:
        """Mark the snakes that have crashed.

        Heads that swap places each land on the other's neck.
        """
        covered = Counter(cell for snake in snakes for cell in snake.body.cells)
        crashed = [each for each in snakes if self._is_solid(each.head) or covered[each.head] > 1]
        for snake in crashed:
            snake.hit = self._what_was_hit(snake)
        for snake in crashed:
            snake.crashed_at = self.steps
            self.falls += 1

    def _what_was_hit(self, snake: SeatSnake) -> Obstacle | int:
        if self._is_solid(snake.head):
            return "block" if snake.head in self.blocks else "wall"
        others = (seat for seat in self.alive if self.snakes[seat] is not snake)
        return next((s for s in others if snake.head in self.snakes[s].body.occupied), "body")

    def _place_food(self) -> None:
        if len(self.food) < FOODS:
            cell = self._rng.below(self.field.width), self._rng.below(self.field.height)
            if self.is_free(cell):
                self.food.add(cell)

    def is_free(self, cell: Cell) -> bool:
        is_on_a_snake = any(cell in self.snakes[seat].body.occupied for seat in self.alive)
        return not (is_on_a_snake or self._is_solid(cell) or cell in self.rising)

    def _step_phantoms(self, now: int) -> None:
        for seat in sorted(self._steered):
            self._move_phantom(seat, now)
        for seat in self.people:
            if self.snakes[seat].crashed_at == self.steps:
                self.phantoms[seat] = SeatSnake(self.field, *self._starts_now[seat])

    def _move_phantom(self, seat: int, now: int) -> None:
        phantom = self.phantoms[seat]
        way = phantom.turns[0] if phantom.turns else phantom.heading
        ahead = beside(phantom.head, way)
        if not self.field.contains(ahead) or ahead in phantom.body.occupied:
            phantom.turns.clear()
            return
        phantom.move(now)
        phantom.eaten += phantom.head in self.food
        self.food.discard(phantom.head)
        lane = [*phantom.body.cells, next_cell := beside(ahead, way), beside(next_cell, way)]
        if phantom.eaten >= FRUITS_TO_RETURN and all(map(self.is_free, lane)):
            phantom.eaten += self.snakes[seat].eaten
            self.snakes[seat] = self.phantoms.pop(seat)
            self._steered.remove(seat)


class SnakeMatchV1(SnakeMatch):
    """The first version of the rules, in which a snake that has crashed stays out."""

    def _step_phantoms(self, now: int) -> None:
        pass


class Profile(NamedTuple):
    lag: int  # The rival sees the others this many steps late.
    foresight: int  # The rival makes sure of this many cells of space.
    caution: int  # The rival keeps this far from other heads.
    slips: int  # The rival fails to steer on this many steps in a thousand.


PROFILES = {
    "easy": Profile(3, 4, 0, 45),
    "normal": Profile(2, 14, 1, 12),
    "hard": Profile(1, 70, 2, 0),
}


class Snapshot(NamedTuple):
    others: list[tuple[list[Cell], str]]  # Each other snake has its cells and its heading.
    food: set[Cell]


class SnakeRival(Rival[SnakeMatch]):
    def __init__(self, game: SnakeMatch, seat: int, skill: str, rng: Rng) -> None:
        super().__init__(game, seat, skill, rng)
        self._profile = PROFILES[skill]
        self._seen = deque[Snapshot](maxlen=self._profile.lag + 1)

    def choose(self, now: int) -> str | None:
        game = self.game
        own = self.game.snakes[self.seat]
        if not game.can_move(self.seat):
            self._seen.clear()
            return None
        others = (game.snakes[seat] for seat in game.alive if seat != self.seat)
        self._seen.append(
            Snapshot([(list(s.body.cells), s.heading) for s in others], set(game.food))
        )
        if self.rng.below(1000) < self._profile.slips:
            return None
        solid, heads = self._imagine()
        food = self._seen[0].food - solid

        def badness(way: str) -> tuple[int, ...]:
            cell = beside(own.head, way)
            crowding = sum(
                max(0, 1 + self._profile.caution - manhattan(cell, head)) for head in heads
            )
            hunger = min((manhattan(cell, each) for each in food), default=0)
            return (
                -self._space(cell, solid),
                cell in game.rising,
                crowding,
                hunger,
                way != own.heading,
            )

        return min((way for way in DIRECTIONS if way != OPPOSITE[own.heading]), key=badness)

    def _imagine(self) -> tuple[set[Cell], list[Cell]]:
        """What is solid, and where the other heads are, if they have gone straight on."""
        game = self.game
        heads = []
        solid = game.blocks | game.walls | game.snakes[self.seat].body.occupied
        for cells, heading in self._seen[0].others:
            solid.update(cells)
            head = cells[0]
            for _step in range(len(self._seen) - 1):
                head = beside(head, heading)
                solid.add(head)
            heads.append(head)
        return solid, heads

    def _space(self, start: Cell, solid: set[Cell]) -> int:
        seen = {start}
        queue = [start]
        space = 0
        enough = self._profile.foresight
        for cell in queue:
            if space < enough and cell not in solid and self.game.field.is_floor(cell):
                space += 1
                fresh = set(around(cell)) - seen
                queue += fresh
                seen |= fresh
        return space


class VersusAdapter(MatchAdapter[SnakeMatch]):
    def state(self) -> State:
        game = self.game
        snakes = [each.body.snake for each in self.game.snakes]
        field = game.field
        solid = game.walls | game.blocks | field.walls
        state = board_state(field.width, field.height, solid, snakes[self.seat])
        others = [snake_state(snakes[seat]) for seat in game.alive if seat != self.seat]
        state |= {"food": sorted(game.food), "others": others, "rising": sorted(game.rising)}
        return state | {"stage": game.heat} | super().state()

    def actions(self) -> list[str]:
        return legal_turns(self.game.snakes[self.seat].heading)

    def refusal(self, action: str) -> str | None:
        return turn_refusal(action, self.game.snakes[self.seat].heading)
