"""Snake's puzzles: one arrow is one step, and a search proves the fewest that solve one."""

from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

from termgames.engine.bot import BotAdapter, State
from termgames.engine.game import Game, Rng
from termgames.engine.grid import DIRECTIONS, OPPOSITE, Cell, beside, find
from termgames.engine.levels import Level
from termgames.engine.work import Remembered, Work, with_progress
from termgames.errors import BadInput, Failure
from termgames.files import Library
from termgames.games.snake.bots import board_state
from termgames.games.snake.field import DIGITS, Field, Obstacle, Snake, decimal
from termgames.games.snake.options import PUZZLE, PuzzleOptions
from termgames.i18n import N_, _

FRUIT = "o"
RING = "+"


class Position(NamedTuple):
    snake: Snake
    fruit: frozenset[Cell]
    blocks: frozenset[Cell] = frozenset()


class Puzzle(NamedTuple):
    width: int
    height: int
    walls: frozenset[Cell]
    rings: frozenset[Cell]
    start: Position

    @classmethod
    def of(cls, level: Level) -> "Puzzle":
        inside = [row[1:-1] for row in level["rows"][1:-1]]
        walls, rings, fruit = (frozenset(find(inside, char)) for char in ("#", RING, FRUIT))
        snake = Snake(*find(inside, "@")[0], int(level["d"]))
        return cls(len(inside[0]), len(inside), walls, rings, Position(snake, fruit))

    def field(self) -> Field:
        return Field(self.width, self.height, self.walls)

    def is_floor(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height and cell not in self.walls

    def obstacle(self, position: Position, direction: str) -> Obstacle | None:
        snake = position.snake
        ahead = beside(position.snake.head, direction)
        if not self.is_floor(ahead):
            return "wall"
        if ahead in position.blocks:
            return "block"
        straight_back = snake.steps()[:1] == [OPPOSITE[direction]]
        return "body" if straight_back or ahead in snake.cells()[:-1] else None

    def after(self, position: Position, direction: str) -> Position:
        snake = position.snake.moved(direction)
        fruit = position.fruit
        blocks = position.blocks
        if snake.head in fruit:
            return Position(snake, fruit - {snake.head}, blocks | {position.snake.cells()[-1]})
        return Position(snake, fruit, blocks)

    def bare_rings(self, position: Position) -> frozenset[Cell]:
        return self.rings - position.blocks - set(position.snake.cells())

    def is_solved(self, position: Position) -> bool:
        return not (position.fruit or self.bare_rings(position))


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
FRUITS = 3
RINGS = 3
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
    rng = Rng(seed)
    cells = list(product(range(SPACE[0]), range(SPACE[1])))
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


def level_of(options: PuzzleOptions) -> Level:
    if isinstance(options.puzzle, str):
        raise BadInput(_("the name of a puzzle, or a file, is required"))
    return options.puzzle


def preparing(options: PuzzleOptions, seed: int) -> Work[None]:
    """Search for the par of a puzzle that comes without one."""
    if "par" not in (level := level_of(options)):
        puzzle = Puzzle.of(level)
        yield from solve.task(puzzle, puzzle.start).waiting()


def par_of(level: Level) -> int | None:
    """The fewest steps that solve a puzzle; None if the search gives up.

    Raises BadInput if there is no solution.
    """
    if "par" in level:
        return level["par"]
    puzzle = Puzzle.of(level)
    found = solve(puzzle, puzzle.start)
    if found.steps is None and not found.gave_up:
        raise BadInput(no_solution(level))
    return None if found.steps is None else len(found.steps)


def no_solution(level: Level) -> str:
    return f"{level.get('file', level['name'])}: {_('this puzzle has no solution')}"


def stars_for(moves: int, par: int | None) -> int:
    return 1 if par is None else 1 + (4 * moves <= 5 * par) + (moves <= par)


class PuzzleGame(Game):
    def __init__(self, options: PuzzleOptions, rng: Rng) -> None:
        level = level_of(options)
        self.puzzle = Puzzle.of(level)
        self.par = par_of(level)
        self.history = [self.puzzle.start]
        self.undone: list[Position] = []  # The next to redo is the last.
        self._restarted: list[list[Position]] = []  # An undo at the start brings the last back.

    @property
    def position(self) -> Position:
        return self.history[-1]

    @property
    def moves(self) -> int:
        return len(self.history) - 1

    @property
    def merit(self) -> tuple[int, ...]:
        return self.score, -self.moves

    def act(self, action: str, now: int) -> bool:
        if action in DIRECTIONS and not self.puzzle.obstacle(self.position, action):
            self._step_to(self.puzzle.after(self.position, action))
        elif action == "redo" and self.undone:
            self._step_to(self.undone[-1])
        elif action == "undo" and self._restarted and not self.moves:
            self.history = self._restarted.pop()
            self.undone = []
        elif action in ("undo", "restart") and self.moves:
            if action == "restart":
                self._restarted.append(self.history.copy())
            for _step in range(1 if action == "undo" else self.moves):
                self.undone.append(self.history.pop())
        elif action == "hint" and not self.assisted:
            self.assisted = True
        else:
            return False
        return True

    def at_stake(self) -> bool:
        return self.moves > 0

    def _step_to(self, position: Position) -> None:
        if self.undone and self.undone.pop() != position:
            self.undone.clear()
        self.history.append(position)
        if self.puzzle.is_solved(position):
            self.outcome = "win"
            self.score = 1 if self.assisted else stars_for(self.moves, self.par)


def run(name: str | None, library: Library) -> None:
    level = name and PUZZLE.load(PUZZLE.as_typed(name, library), library)
    if not isinstance(level, dict):
        raise BadInput(_("the name of a puzzle, or a file, is required"))
    puzzle = Puzzle.of(level)
    steps, positions, gave_up = with_progress(searching(puzzle, puzzle.start))
    if gave_up:
        message = _("{name}: the search stopped at its limit of {most} positions, with no par")
        raise Failure(message.format(name=name, most=positions))
    if steps is None:
        raise Failure(no_solution(level))
    print(f"par {len(steps)}: {''.join(str(DIGITS[step]) for step in steps)}")


class PuzzleAdapter(BotAdapter[PuzzleGame]):
    def state(self) -> State:
        puzzle = self.game.puzzle
        snake, fruit, blocks = self.game.position
        state = board_state(puzzle.width, puzzle.height, puzzle.walls | blocks, snake)
        return state | {"food": sorted(fruit), "rings": sorted(puzzle.rings), "stage": 1}

    def actions(self) -> list[str]:
        game = self.game
        ways = [way for way in DIRECTIONS if not game.puzzle.obstacle(game.position, way)]
        possible = {"undo": game.moves, "restart": game.moves, "redo": game.undone}
        return [*ways, *(action for action, is_possible in possible.items() if is_possible)]

    def refusal(self, action: str) -> str | None:
        if action in DIRECTIONS:
            return _("that way is blocked")
        return "" if action in ("undo", "redo", "restart", "hint") else None
