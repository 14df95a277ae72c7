"""The search that proves a Snake puzzle's par, and the making of random puzzles with it."""

from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

from termgames.engine.game import Rng
from termgames.engine.grid import DIRECTIONS, Cell, beside
from termgames.engine.levels import Level
from termgames.engine.work import Remembered, Work
from termgames.games.snake.field import Snake, decimal
from termgames.games.snake.puzzle_board import Position, Puzzle, rows_of
from termgames.i18n import N_

MAX_POSITIONS = 400_000  # Stars depend on whether par is known, so this is part of the rules.
# The bodies that are kept hold this many cells in all, so a long snake gets fewer positions.
_MAX_CELLS = 4_000_000

# A state is the body, the fruit and the blocks. Cells are numbers here, and sets of them are bits.
_State = tuple[tuple[int, ...], int, int]

POSITIONS_AT_ONCE = 1000


class SearchResult(NamedTuple):
    steps: tuple[str, ...] | None  # There are no steps if no solution was found.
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
    start = (body, bits(position.fruit), bits(position.blocks))
    rings = bits(puzzle.rings)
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
        rest = body[:-1]
        barred = body[1 : max(2, len(body) - 1)]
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
        here = floor[before[0][0]]
        there = floor[state[0][0]]
        steps.append(next(way for way in DIRECTIONS if beside(here, way) == there))
        state = before
    return tuple(reversed(steps))


SPACE = 6, 5
WALLS = 4
USUAL_PARS = range(18, 33)
LOWEST_PAR = 6
HIGHEST_PAR = 26  # Above this, finding a puzzle would take too long.
PAR_LEEWAY = 2
STEPS_PER_PIECE = 4  # A par has about this many steps for each fruit and ring.
MOST_PIECES = 6
MOST_POSITIONS = 12_000  # A low limit keeps making a puzzle quick, and its hints too.


def scatter(space: Puzzle, length: int, fruit: int, rings: int, rng: Rng) -> Puzzle:
    """A puzzle with the same walls, and a snake, fruit and rings placed at random."""
    floor = list(filter(space.is_floor, product(range(space.width), range(space.height))))
    snake = Snake(*rng.choice(floor))
    while snake.length < length:
        free = set(floor) - set(snake.cells())
        ways = [way for way in DIRECTIONS if beside(snake.head, way) in free]
        if ways:
            snake = snake.moved(rng.choice(ways), grow=True)
        else:
            snake = Snake(*rng.choice(floor))
    spots = rng.sample([cell for cell in floor if cell not in snake.cells()], fruit + rings)
    start = Position(snake, frozenset(spots[:fruit]))
    return space._replace(rings=frozenset(spots[fruit:]), start=start)


def empty_space(width: int, height: int, walls: Iterable[Cell]) -> Puzzle:
    return Puzzle(width, height, frozenset(walls), frozenset(), Position(Snake(0, 0), frozenset()))


def _making(seed: int, near_par: int) -> Work[Level]:
    """A random puzzle whose par is near that, or else a usual one for 0."""
    pars = USUAL_PARS
    pieces = MOST_PIECES
    if near_par:
        near_par = max(LOWEST_PAR, min(HIGHEST_PAR, near_par))
        pars = range(near_par - PAR_LEEWAY, near_par + PAR_LEEWAY + 1)
        pieces = min(MOST_PIECES, 1 + near_par // STEPS_PER_PIECE)
    rings = pieces // 2
    rng = Rng(seed)
    cells = list(product(range(SPACE[0]), range(SPACE[1])))
    while True:
        space = empty_space(*SPACE, rng.sample(cells, WALLS))
        reachable = space.field().reachable(next(filter(space.is_floor, cells)))
        if len(reachable) < len(cells) - WALLS:
            continue
        puzzle = scatter(space, rng.between(4, 5), pieces - rings, rings, rng)
        found = yield from searching(puzzle, puzzle.start, MOST_POSITIONS)
        par = len(found.steps or ())
        if par in pars:
            d = decimal(puzzle.start.snake.d)
            return {"name": N_("Random"), "note": "", "rows": rows_of(puzzle), "d": d, "par": par}


make = Remembered(_making)
