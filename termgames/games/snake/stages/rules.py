"""Version 2 of the fixed mode: stages that close in, and points for the shortest way."""

from collections.abc import Iterable
from typing import NamedTuple

from termgames.engine.grid import Cell, manhattan
from termgames.engine.rng import Rng
from termgames.games.snake.arena import Obstacle
from termgames.games.snake.options import BoardOptions
from termgames.games.snake.realtime.rules import Bite, SnakeGame
from termgames.games.snake.stages.walls import walls_of

FOODS_PER_STAGE = 10
FULL_WORTH, LEAST_WORTH = 20, 5
SLACK = 2  # A way this many steps longer, as after one slip, still counts as a shortest one.
TOP_MULTIPLIER = 8
BONUS_WORTH, BONUS_SPARE_MS = 60, 1800
WARNING_MS, SAFE_DISTANCE = 1500, 5  # A new wall is shown first, and never rises near the head.


class Bonus(NamedTuple):
    cell: Cell
    since: int
    until: int


class Stages(SnakeGame):
    def __init__(self, options: BoardOptions, rng: Rng) -> None:
        self.multiplier = self.best_multiplier = 1
        self.tally: int | None = 1
        # This is when a multiplier was lost, and how high it was.
        self.lost_run: tuple[int, int] | None = None
        self.direct_bites: list[bool] = []  # Each is True if it came by a shortest way.
        self.brings_walls = isinstance(options.level, str)
        # These are this stage's walls. They are among the blocks too.
        self.walls: set[Cell] = set()
        self.rising: set[Cell] = set()  # These walls are shown, but are not solid yet.
        self.trail = 0  # The tail has yet to leave this many blocks.
        self.next_food: Cell | None = None
        self.bonus: Bonus | None = None
        self._due = 0  # This is the last step at which the food has its full worth.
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
        return "wall" if self.field.ahead(self.snake.head, direction) in self.walls else found

    def _start_moving(self, direction: str, now: int) -> bool:
        return not self.first_obstacle(direction) and super()._start_moving(direction, now)

    def _step(self, now: int) -> None:
        left = self.body.step(self.heading, grow=len(self.body.cells) < self.length)
        head = self.snake.head
        if not self.on_course and self.multiplier > 1:
            self.lost_run, self.multiplier = (now, self.multiplier), 1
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
        self.tally, self.stage_began = self.stage, now
        self.eaten_in_stage = self.trail = 0
        self.blocks, self.walls, self.bonus = set(), set(), None
        self.rising = self._walls_of(self.stage)

    def _walls_of(self, stage: int) -> set[Cell]:
        return walls_of(stage, self.field.width, self.field.height) if self.brings_walls else set()

    def _raise_walls(self) -> None:
        clear = self.rising - self.body.occupied - {self.food}
        risen = {cell for cell in clear if self._distance(cell) >= SAFE_DISTANCE}
        self.rising -= risen
        self.walls |= risen
        self.blocks |= risen

    def _distance(self, cell: Cell) -> int:
        """A cell's distance from the head, whatever is in the way."""
        field, head = self.field, self.snake.head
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
        self.food = self.next_food if self.next_food in spots else self._spot(spots, self.eaten)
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
        ways, barred = self._ways(), self._barred()
        spots = [c for c in self._good_spots(ways) if c != self.food and 6 <= ways[c] <= 24]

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
