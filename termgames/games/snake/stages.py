"""The rules of the stages mode in both versions, and of a trial, which is one stage."""

from collections.abc import Iterable
from typing import NamedTuple

from termgames.engine.game import Rng
from termgames.engine.grid import Cell, manhattan
from termgames.engine.levels import stars_for
from termgames.games.snake.field import Field, Obstacle, Snake, shared_field
from termgames.games.snake.options import GOALS, BoardOptions, TrialOptions
from termgames.games.snake.realtime import PLAIN_WORTH, Bite, SnakeGame
from termgames.i18n import N_

# The walls that each stage brings. Records depend on them, so they never change.
_WIDTH, _HEIGHT = 28, 18  # The plans are drawn for this size, and other fields stretch them.
_SMALLEST = 16, 12  # A smaller field stays open.

Bar = tuple[int, int, int, int]  # A bar is given by its left, top, right and bottom cells.


class WallPlan(NamedTuple):
    name: str
    bars: tuple[Bar, ...]


def _turned(*bars: Bar) -> tuple[Bar, ...]:
    """The bars, and their images after half a turn."""
    images = [(27 - right, 17 - low, 27 - left, 17 - top) for left, top, right, low in bars]
    return *bars, *images


def _mirrored(*bars: Bar) -> tuple[Bar, ...]:
    """The bars, and their images in the other three quarters."""
    return _turned(*bars, *((27 - right, top, 27 - left, low) for left, top, right, low in bars))


_TREES = [(x + y % 2 * 2, y) for x in range(2, 26, 4) for y in range(2, 18, 3)]
_STAIRS = [(x + step, 3 + step) for x in (3, 15) for step in range(6)]
PLANS = (
    WallPlan(N_("Open field"), ()),
    WallPlan(N_("Boulders"), _mirrored((5, 4, 8, 5))),
    WallPlan(N_("Crossroads"), _mirrored((3, 8, 9, 8), (13, 2, 13, 5))),
    WallPlan(N_("Lanes"), _turned((3, 3, 21, 3), (6, 7, 24, 7))),
    WallPlan(N_("Lagoon"), _mirrored((6, 4, 11, 4), (6, 4, 6, 6), (12, 8, 13, 8))),
    WallPlan(N_("Forest"), tuple((x, y, x, y) for x, y in _TREES)),
    WallPlan(N_("Four rooms"),
             _turned((0, 8, 4, 8), (8, 8, 13, 8), (13, 0, 13, 2), (13, 6, 13, 9))),
    WallPlan(N_("Switchbacks"), _turned((4, 0, 4, 11), (10, 6, 10, 17))),
    WallPlan(N_("Stairs"), _turned(*((x, y, x + 1, y) for x, y in _STAIRS))),
    WallPlan(N_("Whirlpool"), _turned((3, 2, 20, 2), (3, 2, 3, 11), (7, 6, 16, 6), (7, 6, 7, 12))),
)  # fmt: skip


def plan_of(stage: int) -> WallPlan:
    """A stage's plan. After the last they come round again, without the open field."""
    return PLANS[stage - 1 if stage <= len(PLANS) else 1 + (stage - 2) % (len(PLANS) - 1)]


def walls_of(stage: int, width: int, height: int) -> set[Cell]:
    if width < _SMALLEST[0] or height < _SMALLEST[1]:
        return set()
    return {
        (x, y)
        for left, top, right, bottom in plan_of(stage).bars
        for x in range(left * (width - 1) // (_WIDTH - 1), right * (width - 1) // (_WIDTH - 1) + 1)
        for y in range(
            top * (height - 1) // (_HEIGHT - 1), bottom * (height - 1) // (_HEIGHT - 1) + 1
        )
    }


FOODS_PER_STAGE = 10
FULL_WORTH = 20
LEAST_WORTH = 5
SLACK = 2  # A way this many steps longer, as after one slip, still counts as a shortest one.
TOP_MULTIPLIER = 8
BONUS_WORTH = 60
BONUS_SPARE_MS = 1800
# A new wall is shown first, and never rises near the head.
WARNING_MS = 1500
SAFE_DISTANCE = 5
GOLD_DISTANCES = range(6, 25)


class Bonus(NamedTuple):
    cell: Cell
    since: int
    until: int


class Stages(SnakeGame):
    def __init__(self, options: BoardOptions, rng: Rng) -> None:
        self.multiplier = 1
        self.best_multiplier = 1
        self.tally: int | None = 1
        # A multiplier was lost at this time, and was this high.
        self.lost_run: tuple[int, int] | None = None
        self.direct_bites: list[bool] = []  # Each is True if it came by a shortest way.
        self.brings_walls = isinstance(options.level, str)
        # The stage's walls are among the blocks too.
        self.walls: set[Cell] = set()
        self.rising: set[Cell] = set()  # A rising wall is shown, but is not solid yet.
        self.trail = 0  # The tail has yet to leave this many blocks.
        self.next_food: Cell | None = None
        self.bonus: Bonus | None = None
        self._due = 0  # The food has its full worth up to this step.
        self._seed = rng.below(2**40)
        super().__init__(options, rng)

    @property
    def step_ms(self) -> int:
        bites = FOODS_PER_STAGE * (self.stage - 1) + self.eaten_in_stage
        return self._first_step_ms * 150 // (150 + min(bites, 225))

    @property
    def on_course(self) -> bool:
        """Whether a bite now would add to the multiplier."""
        return self.steps <= self._due

    @property
    def steps_left(self) -> int:
        return max(0, self._due - self.steps)

    @property
    def worth(self) -> int:
        return max(LEAST_WORTH, FULL_WORTH - max(0, self.steps - self._due)) * self.multiplier

    @property
    def bonus_worth(self) -> int:
        return BONUS_WORTH * self.multiplier

    def obstacle(self, direction: str) -> Obstacle | None:
        found = super().obstacle(direction)
        if self.field.ahead(self.snake.head, direction) in self.walls:
            return "wall"
        return found

    def _start_moving(self, direction: str, now: int) -> bool:
        return not self.first_obstacle(direction) and super()._start_moving(direction, now)

    def _step(self, now: int) -> None:
        left = self.body.step(self.heading, now, grow=len(self.body.cells) < self.length)
        head = self.snake.head
        if not self.on_course and self.multiplier > 1:
            self.lost_run = (now, self.multiplier)
            self.multiplier = 1
        if head == self.food:
            self.trail += 1 + self.stage // 2
        if left and self.trail:
            self.trail -= 1
            self.blocks |= {left} - {head}
        if head == self.food:
            self._eat(now)
        elif self.bonus and head == self.bonus.cell:
            self._score(self.bonus_worth, now)
            self.bonus = None
            self._measure_the_way()  # The detour is forgiven.
        elif self.steps > self._due and (self.steps - self._due) % 10 == 0:
            self._free_the_food()
        if self.bonus and now >= self.bonus.until:
            self.bonus = None
        if self.rising and now >= self.stage_began + WARNING_MS:
            self._raise_walls()

    def _score(self, points: int, now: int) -> None:
        self.bite = Bite(now, self.snake.head, points)
        self.score += points

    def _eat(self, now: int) -> None:
        self._score(self.worth, now)
        self.direct_bites.append(self.on_course)
        self.multiplier = min(TOP_MULTIPLIER, self.multiplier + self.on_course)
        self.best_multiplier = max(self.best_multiplier, self.multiplier)
        self.eaten += 1
        self.eaten_in_stage += 1
        if self.eaten_in_stage == FOODS_PER_STAGE:
            self._next_stage(now)
        self._place_food()
        if self.food is None:
            self._next_stage(now)
            self._place_food()
        if self.eaten_in_stage == 3 + self._rng_for(self.stage, 1).below(4):
            self._place_bonus(now)

    def _next_stage(self, now: int) -> None:
        self.stage += 1
        self.tally = self.stage
        self.stage_began = now
        self.eaten_in_stage = 0
        self.trail = 0
        self.blocks = set()
        self.walls = set()
        self.bonus = None
        self.rising = self._walls_of(self.stage)

    def _walls_of(self, stage: int) -> set[Cell]:
        if self.brings_walls:
            return walls_of(stage, self.field.width, self.field.height)
        return set()

    def _raise_walls(self) -> None:
        clear = self.rising - self.body.occupied - {self.food}
        risen = {cell for cell in clear if self._distance(cell) >= SAFE_DISTANCE}
        self.rising -= risen
        self.walls |= risen
        self.blocks |= risen

    def _distance(self, cell: Cell) -> int:
        """A cell's distance from the head, whatever is in the way."""
        field = self.field
        head = self.snake.head
        across, down = abs(cell[0] - head[0]), abs(cell[1] - head[1])
        if field.wraps:
            across, down = min(across, field.width - across), min(down, field.height - down)
        return across + down

    def _ways(self, goal: Cell | None = None) -> dict[Cell, int]:
        """The fewest steps to each cell, as the body moves out of the way or turns to blocks."""
        from_tail = list(reversed(self.body.cells))
        # The tail stays for this many steps while the snake comes out.
        still = self.length - len(from_tail)
        free_at = {cell: still + steps for steps, cell in enumerate(from_tail, 1)}
        return self.field.steps_from(self.snake.head, self._barred(), free_at, goal)

    def _barred(self) -> set[Cell]:
        """The cells that are blocked for good, or are about to be."""
        from_tail = list(reversed(self.body.cells))
        return {*self.blocks, *self.rising, *from_tail[: self.trail]} - {self.snake.head}

    def _good_spots(self, ways: Iterable[Cell]) -> list[Cell]:
        free = [cell for cell in ways if cell not in self.body.occupied]
        dead_ends = self.field.dead_ends(self._barred())
        return [cell for cell in free if cell not in dead_ends] or free

    def _place_food(self) -> None:
        ways = self._ways()
        spots = self._good_spots(ways)
        if self.next_food in spots:
            self.food = self.next_food
        else:
            self.food = self._spot(spots, self.eaten)
        is_last = self.eaten_in_stage == FOODS_PER_STAGE - 1
        taken = {self.food, *(self._walls_of(self.stage + 1) if is_last else ())}
        self.next_food = self._spot([cell for cell in spots if cell not in taken], self.eaten + 1)
        if self.food:
            self._due = self.steps + ways[self.food] + SLACK

    def _spot(self, spots: list[Cell], number: int) -> Cell | None:
        """The spot for the food with this number.

        Each has its own, so rounds on one seed stay alike.
        """
        rng = self._rng_for(number, 0)
        wanted = rng.below(self.field.width), rng.below(self.field.height)
        return min(spots, key=lambda cell: manhattan(cell, wanted), default=None)

    def _rng_for(self, number: int, purpose: int) -> Rng:
        return Rng(self._seed + 2 * number + purpose)

    def _measure_the_way(self) -> None:
        if self.food in (ways := self._ways()):
            self._due = self.steps + ways[self.food] + SLACK

    def _free_the_food(self) -> None:
        """Move the food if a trail has shut it in."""
        if self.food not in self._ways(goal=self.food):
            self._place_food()

    def _place_bonus(self, now: int) -> None:
        """Place the golden fruit where there is the least space to move."""
        ways = self._ways()
        barred = self._barred()
        spots = [c for c in self._good_spots(ways) if c != self.food and ways[c] in GOLD_DISTANCES]

        def space(cell: Cell) -> int:
            near = (
                self.field.wrapped((cell[0] + x, cell[1] + y))
                for x in (-1, 0, 1)
                for y in (-1, 0, 1)
            )
            return sum(self.field.is_floor(each) and each not in barred for each in near)

        if spots:
            cell = self._rng_for(self.stage, 1).choice(sorted(spots, key=space)[:4])
            self.bonus = Bonus(cell, now, now + ways[cell] * self.step_ms + BONUS_SPARE_MS)


# Version 1 of the fixed mode. Records depend on it, so it never changes.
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


TRIAL_SECONDS = 30
WIDTH = 28
HEIGHT = 18
LENGTH = 8
RUN_UP = 2


def lay_out(stage: int) -> tuple[Field, Snake]:
    """A stage's field, and a snake on the straight lane that is nearest to the middle row."""
    field = shared_field(WIDTH, HEIGHT, frozenset(walls_of(stage, WIDTH, HEIGHT)))
    rows = sorted(range(HEIGHT), key=lambda y: abs(y - HEIGHT // 2))
    heads = ((x, y) for y in rows for x in range(LENGTH, WIDTH))
    lane = range(1 - LENGTH, 1 + RUN_UP)
    head = next((x, y) for x, y in heads if all(field.is_floor((x + step, y)) for step in lane))
    return field, Snake.straight(head, LENGTH)


def stage_of(options: TrialOptions) -> int:
    return 1 + list(GOALS).index(options.entry)


class Trial(Stages):
    """Its score is its stars, which its points earn."""

    points = 0
    latest_star_at = 0

    def __init__(self, options: TrialOptions, rng: Rng) -> None:
        self.stage = stage_of(options)
        self.goals = GOALS[options.entry]
        super().__init__(BoardOptions({"seconds": TRIAL_SECONDS}), Rng(self.stage))
        self.tally = None

    @property
    def step_ms(self) -> int:
        return self._first_step_ms

    @property
    def cause(self) -> str:
        return super().cause if self.bump else "time"

    @property
    def merit(self) -> tuple[int, ...]:
        return (self.points,)

    def wake(self, now: int) -> None:
        super().wake(now)
        if self.outcome or self.food is None:
            self.outcome = "win" if self.score else "loss"

    def _lay_out(self, options: BoardOptions) -> tuple[Field, Snake]:
        self.length = LENGTH
        return lay_out(self.stage)

    def _score(self, points: int, now: int) -> None:
        self.bite = Bite(now, self.snake.head, points)
        self.points += points
        if (stars := stars_for(self.points, self.goals)) > self.score:
            self.score = stars
            self.latest_star_at = now

    def _next_stage(self, now: int) -> None:
        """Clear the blocks, and stay on this stage."""
        self.eaten_in_stage = 0
        self.trail = 0
        self.blocks = set()

    def _walls_of(self, stage: int) -> set[Cell]:
        return set()
