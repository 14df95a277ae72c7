"""Puzzles from a seed, each with its par proved."""

from collections.abc import Iterable
from itertools import product

from termgames.engine.grid import DIRECTIONS, Cell, beside
from termgames.engine.levels import Level
from termgames.engine.rng import Rng
from termgames.engine.work import Remembered, Work
from termgames.games.snake.encoding import Snake, decimal
from termgames.games.snake.puzzle.board import FRUIT, RING, Position, Puzzle
from termgames.games.snake.puzzle.search import searching
from termgames.i18n import N_

SPACE = 6, 5
WALLS, FRUITS, RINGS = 4, 3, 3
PARS_WANTED = range(18, 33)
MOST_POSITIONS = 12_000  # This limit keeps making a puzzle quick, and its hints too.


def scatter(space: Puzzle, length: int, fruit: int, rings: int, rng: Rng) -> Puzzle:
    """A puzzle with the same walls, and a snake, fruit and rings placed at random."""
    floor = list(filter(space.is_floor, product(range(space.width), range(space.height))))
    snake = Snake(*rng.choice(floor))
    while snake.length < length:
        free = set(floor) - set(snake.cells())
        ways = [way for way in DIRECTIONS if beside(snake.head, way) in free]
        snake = snake.moved(rng.choice(ways), grow=True) if ways else Snake(*rng.choice(floor))
    spots = rng.sample([cell for cell in floor if cell not in snake.cells()], fruit + rings)
    start = Position(snake, frozenset(spots[:fruit]))
    return space._replace(rings=frozenset(spots[fruit:]), start=start)


def empty_space(width: int, height: int, walls: Iterable[Cell]) -> Puzzle:
    return Puzzle(width, height, frozenset(walls), frozenset(), Position(Snake(0, 0), frozenset()))


def rows_of(puzzle: Puzzle) -> list[str]:
    chars = dict.fromkeys(puzzle.rings, RING) | dict.fromkeys(puzzle.start.fruit, FRUIT)
    chars[puzzle.start.snake.head] = "@"
    return [
        "".join(
            chars.get((x, y), " " if puzzle.is_floor((x, y)) else "#")
            for x in range(-1, puzzle.width + 1)
        )
        for y in range(-1, puzzle.height + 1)
    ]


def _making(seed: int) -> Work[Level]:
    rng, cells = Rng(seed), list(product(range(SPACE[0]), range(SPACE[1])))
    while True:
        space = empty_space(*SPACE, rng.sample(cells, WALLS))
        reachable = space.field().reachable(next(filter(space.is_floor, cells)))
        if len(reachable) < len(cells) - WALLS:
            continue
        puzzle = scatter(space, rng.between(4, 5), FRUITS, RINGS, rng)
        found = yield from searching(puzzle, puzzle.start, MOST_POSITIONS)
        par = len(found.steps or ())
        if par in PARS_WANTED:
            d = decimal(puzzle.start.snake.d)
            return {"name": N_("Random"), "note": "", "rows": rows_of(puzzle), "d": d, "par": par}


make = Remembered(_making)
