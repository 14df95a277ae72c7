"""The puzzle mode: one arrow is one step, and any step can be taken back."""

from termgames.engine.game import Game
from termgames.engine.grid import DIRECTIONS
from termgames.engine.levels import Level
from termgames.engine.rng import Rng
from termgames.engine.work import Work
from termgames.errors import BadInput
from termgames.games.snake.options import PuzzleOptions
from termgames.games.snake.puzzle.board import Position, Puzzle
from termgames.games.snake.puzzle.search import solve
from termgames.i18n import _


def level_of(options: PuzzleOptions) -> Level:
    if isinstance(options.puzzle, str):
        raise BadInput(_("the name of a puzzle, or a file, is required"))
    return options.puzzle


def check(options: PuzzleOptions) -> None:
    par_of(level_of(options))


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
        self.puzzle, self.par = Puzzle.of(level), par_of(level)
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
            self.history, self.undone = self._restarted.pop(), []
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
