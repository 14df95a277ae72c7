"""The snake as three integers, the field that it moves in, and what it runs into."""

from __future__ import annotations

from collections import deque
from collections.abc import Container, Mapping, Set
from functools import cached_property, lru_cache
from itertools import groupby
from operator import itemgetter
from typing import Literal, NamedTuple

from termgames.engine.grid import DIRECTIONS, Cell, around, beside, find, flood
from termgames.engine.levels import Level
from termgames.engine.work import Work, finish

# The snake as three integers: its head's x and y, and d. Each decimal digit of d is a step. From
# the most significant, they lead from tail to head.
DIGITS = {"left": 1, "right": 2, "up": 3, "down": 4}

_DIRECTIONS = {str(digit): direction for direction, digit in DIGITS.items()}
_SAFE_DIGITS = 600  # str() refuses integers of over 4,300 digits, or of as few as 640.


@lru_cache(maxsize=32)
def _ten_to(power: int) -> int:
    return int(10**power)


def digit_count(number: int) -> int:
    count = max(1, number.bit_length() * 30_102 // 100_000)  # A bit is worth log10(2) digits.
    while number >= _ten_to(count):
        count += 1
    return count


def decimal(number: int) -> str:
    """str(number), for any length."""
    if number < _ten_to(_SAFE_DIGITS):
        return str(number)
    half = digit_count(number) // 2
    high, low = divmod(number, _ten_to(half))
    return decimal(high) + decimal(low).zfill(half)


class Snake(NamedTuple):
    x: int
    y: int
    d: int = 0

    @classmethod
    def straight(cls, head: Cell, length: int) -> Snake:
        """Horizontal, with its tail to the left."""
        return cls(*head, DIGITS["right"] * (_ten_to(length - 1) // 9))

    @property
    def head(self) -> Cell:
        return self.x, self.y

    @property
    def length(self) -> int:
        return digit_count(self.d) + 1 if self.d else 1

    def steps(self) -> list[str]:
        """The directions that it has come by, the latest first."""
        return [_DIRECTIONS[digit] for digit in reversed(decimal(self.d) if self.d else "")]

    def cells(self) -> list[Cell]:
        """From head to tail."""
        x, y = self.head
        cells = [(x, y)]
        for step in self.steps():
            dx, dy = DIRECTIONS[step]
            x, y = x - dx, y - dy
            cells.append((x, y))
        return cells

    def moved(self, direction: str, grow: bool = False) -> Snake:
        d = self.d * 10 + DIGITS[direction]
        return Snake(*beside(self.head, direction), d if grow else d % _ten_to(self.length - 1))


# Where a snake moves, and what it runs into. Shared by the real-time game and the line mode.
Obstacle = Literal["wall", "body", "block"]


class Field:
    """The floor and the walls. (0, 0) is the top left cell inside the outer wall."""

    def __init__(
        self, width: int, height: int, walls: Set[Cell] = frozenset(), wraps: bool = False
    ) -> None:
        self.width = width
        self.height = height
        self.walls = walls
        self.wraps = wraps

    def __deepcopy__(self, memo: object) -> Field:
        return self  # A field never changes.

    @property
    def floor_size(self) -> int:
        return self.width * self.height - len(self.walls)

    def wrapped(self, cell: Cell) -> Cell:
        return (cell[0] % self.width, cell[1] % self.height) if self.wraps else cell

    def contains(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def is_floor(self, cell: Cell) -> bool:
        return self.contains(cell) and cell not in self.walls

    def ahead(self, cell: Cell, direction: str) -> Cell:
        return self.wrapped(beside(cell, direction))

    def cells_of(self, snake: Snake) -> list[Cell]:
        return list(map(self.wrapped, snake.cells())) if self.wraps else snake.cells()

    def moved(self, snake: Snake, direction: str, grow: bool = False) -> Snake:
        snake = snake.moved(direction, grow)
        return Snake(*self.wrapped(snake.head), snake.d) if self.wraps else snake

    def obstacle(
        self, cell: Cell, body: Container[Cell], blocks: Set[Cell] = frozenset()
    ) -> Obstacle | None:
        if not self.is_floor(cell):
            return "wall"
        if cell in blocks:
            return "block"
        return "body" if cell in body else None

    def reachable(self, start: Cell, blocks: Set[Cell] = frozenset()) -> list[Cell]:
        return list(flood(start, self._exits_between(blocks).__getitem__))

    def steps_from(
        self, start: Cell, blocks: Set[Cell], free_at: Mapping[Cell, int], goal: Cell | None = None
    ) -> dict[Cell, int]:
        """The fewest steps to each cell, where some cannot be entered before a given step.

        With a goal, the search stops once it has got there.
        """
        steps = {start: 0}
        queue = [start]
        exits = self._exits
        for cell in queue:
            if goal in steps:
                break
            step = steps[cell] + 1
            for way in exits[cell]:
                if way not in steps and way not in blocks and free_at.get(way, 0) <= step:
                    steps[way] = step
                    queue.append(way)
        return steps

    def dead_ends(self, blocks: Set[Cell]) -> set[Cell]:
        """Cells with a single way out, and the corridors that lead only to them."""
        exits = self._exits_between(blocks)
        dead: set[Cell] = set()
        suspects = [cell for cell, ways in exits.items() if len(ways) <= 1]
        for cell in suspects:
            ways = [way for way in exits[cell] if way not in dead]
            if cell not in dead and len(ways) <= 1:
                dead.add(cell)
                suspects += ways
        return dead

    def _exits_between(self, blocks: Set[Cell]) -> dict[Cell, list[Cell]]:
        exits = dict(self._exits)
        for block in blocks:
            for neighbour in exits.pop(block):
                exits[neighbour] = [way for way in exits[neighbour] if way != block]
        return exits

    @cached_property
    def _exits(self) -> dict[Cell, list[Cell]]:
        """The neighbours of each cell."""
        return finish(self._find_exits())

    def preparing(self) -> Work[None]:
        """Find the neighbours of each cell, which is long work on a large field."""
        if "_exits" not in vars(self):
            self._exits = yield from self._find_exits()

    def _find_exits(self) -> Work[dict[Cell, list[Cell]]]:
        cells = ((x, y) for y in range(self.height) for x in range(self.width))
        floor = {cell: cell for cell in cells if cell not in self.walls}
        neighbours = self._wrapped_around if self.wraps else around
        exits: dict[Cell, list[Cell]] = {}
        for _y, row in groupby(floor, itemgetter(1)):
            # Taking the tuples from `floor` shares them, which saves memory.
            for cell in row:
                exits[cell] = [floor[way] for way in neighbours(cell) if way in floor]
            yield len(exits) / len(floor)
        return exits

    def _wrapped_around(self, cell: Cell) -> list[Cell]:
        return [way for way in map(self.wrapped, around(cell)) if way != cell]


# Fields are shared, as working out their exits is most of the cost of a new round.
shared_field = lru_cache(maxsize=2)(Field)


def level_field(level: Level, wraps: bool) -> tuple[Field, Cell]:
    """A level's field, and the cell where the head starts."""
    inside = [row[1:-1] for row in level["rows"][1:-1]]
    field = shared_field(len(inside[0]), len(inside), frozenset(find(inside, "#")), wraps)
    return field, find(inside, "@")[0]


class Body:
    """`snake` is the state. `cells`, from head to tail, and `occupied` are derived from it."""

    def __init__(self, field: Field, snake: Snake) -> None:
        self.field = field
        self.snake = snake
        self.cells = deque(field.cells_of(snake))
        self.occupied = set(self.cells)
        self.moved_at: int | None = None
        self.vacated: Cell | None = None  # The tail left this cell at the last step.

    def __deepcopy__(self, memo: object) -> Body:
        """This is far quicker than the default, and a round is copied at every late key."""
        twin = object.__new__(Body)
        vars(twin).update(vars(self), cells=self.cells.copy(), occupied=self.occupied.copy())
        return twin

    def step(self, direction: str, now: int, grow: bool = False) -> Cell | None:
        """Returns the cell that the tail has left, if it has moved."""
        self.snake = self.field.moved(self.snake, direction, grow)
        left = None if grow else self.cells.pop()
        self.moved_at = now
        self.vacated = left
        self.occupied.discard(left)
        self.cells.appendleft(self.snake.head)
        self.occupied.add(self.snake.head)
        return left

    @property
    def tails_step(self) -> str | None:
        """The way that the tail went at the last step, if it has moved."""
        if self.vacated is None:
            return None
        ways = (way for way in DIRECTIONS if self.field.ahead(self.vacated, way) == self.cells[-1])
        return next(ways, None)
