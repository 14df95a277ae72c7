"""Snake's puzzles: one arrow is one step, and a search proves the fewest that solve one."""

from termgames.engine.adapter import BotAdapter, State
from termgames.engine.game import Game, Rng
from termgames.engine.grid import DIRECTIONS
from termgames.engine.levels import Level
from termgames.engine.work import Work, with_progress
from termgames.errors import BadInput, Failure
from termgames.files import Library
from termgames.games.snake.bots import board_state
from termgames.games.snake.field import DIGITS
from termgames.games.snake.options import PUZZLE, PuzzleOptions
from termgames.games.snake.puzzle_board import Position, Puzzle
from termgames.games.snake.puzzle_search import searching, solve
from termgames.i18n import _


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


def moves_for_two_stars(par: int) -> int:
    """A quarter over par still earns the second star."""
    return par + par // 4


def stars_for(moves: int, par: int | None) -> int:
    return 1 if par is None else 1 + (moves <= moves_for_two_stars(par)) + (moves <= par)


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
