"""The fewest steps that solve a puzzle, by breadth-first search."""

from collections.abc import Iterable
from typing import NamedTuple

from termgames.engine.grid import DIRECTIONS, Cell, beside
from termgames.engine.work import Remembered, Work
from termgames.games.snake.puzzle.board import Position, Puzzle

MAX_POSITIONS = 400_000  # Stars depend on whether par is known, so this is part of the rules.
# The bodies that are kept hold this many cells in all, so a long snake gets fewer positions.
_MAX_CELLS = 4_000_000

# A state is the body, the fruit and the blocks. Cells are numbers here, and sets of them are bits.
_State = tuple[tuple[int, ...], int, int]


POSITIONS_AT_ONCE = 1000


class SearchResult(NamedTuple):
    steps: tuple[str, ...] | None  # This is None if no solution was found.
    positions: int
    gave_up: bool = False  # Unless it gave up, finding no solution proves that there is none.


def searching(puzzle: Puzzle, position: Position, most: int = MAX_POSITIONS) -> Work[SearchResult]:
    floor = [
        (x, y) for y in range(puzzle.height) for x in range(puzzle.width) if puzzle.is_floor((x, y))
    ]
    number = {cell: index for index, cell in enumerate(floor)}
    exits = [
        [number[c] for way in DIRECTIONS if (c := beside(cell, way)) in number] for cell in floor
    ]

    def bits(cells: Iterable[Cell]) -> int:
        return sum(1 << number[cell] for cell in cells)

    body = tuple(number[cell] for cell in position.snake.cells())
    start, rings = (body, bits(position.fruit), bits(position.blocks)), bits(puzzle.rings)
    most = min(most, _MAX_CELLS // (len(body) + len(floor) // 256))
    came_from: dict[_State, _State | None] = {start: None}
    queue = [start]
    for count, state in enumerate(queue):
        if count % POSITIONS_AT_ONCE == 0:
            yield len(queue) / most
        body, fruit, blocks = state
        if not fruit and _covers(body, rings & ~blocks):
            return SearchResult(_way_to(state, came_from, floor), len(queue))
        if len(queue) > most:
            return SearchResult(None, most, gave_up=True)
        rest, barred = body[:-1], body[1 : max(2, len(body) - 1)]
        for cell in exits[body[0]]:
            if cell in barred or blocks >> cell & 1:
                continue
            if fruit >> cell & 1:
                after = (cell, *rest), fruit ^ 1 << cell, blocks | 1 << body[-1]
            else:
                after = (cell, *rest), fruit, blocks
            if after not in came_from:
                came_from[after] = state
                queue.append(after)
    return SearchResult(None, len(queue))


solve = Remembered(searching, most=8)


def _covers(body: tuple[int, ...], rings: int) -> bool:
    return (
        rings.bit_count() <= len(body)
        and sum(rings >> cell & 1 for cell in body) == rings.bit_count()
    )


def _way_to(
    state: _State, came_from: dict[_State, _State | None], floor: list[Cell]
) -> tuple[str, ...]:
    steps = []
    while before := came_from[state]:
        here, there = floor[before[0][0]], floor[state[0][0]]
        steps.append(next(way for way in DIRECTIONS if beside(here, way) == there))
        state = before
    return tuple(reversed(steps))
