"""Where a snake moves, and what it runs into. Shared by the real-time game and the line mode."""

from collections.abc import Container, Mapping, Set
from functools import cached_property, lru_cache
from itertools import groupby
from operator import itemgetter
from typing import Literal

from termgames.engine.grid import Cell, around, beside, find, flood
from termgames.engine.levels import Level
from termgames.engine.work import Work, finish
from termgames.games.snake.encoding import Snake

Obstacle = Literal["wall", "body", "block"]


class Field:
    """The floor and the walls. (0, 0) is the top left cell inside the outer wall."""

    def __init__(
        self, width: int, height: int, walls: Set[Cell] = frozenset(), wraps: bool = False
    ) -> None:
        self.width, self.height, self.walls, self.wraps = width, height, walls, wraps

    def __deepcopy__(self, memo: object) -> "Field":
        return self  # It never changes.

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
        steps, queue, exits = {start: 0}, [start], self._exits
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
