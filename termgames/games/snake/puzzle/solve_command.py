"""`termgames snake solve`."""

from termgames.engine.work import with_progress
from termgames.errors import BadInput, Failure
from termgames.files import Library
from termgames.games.snake.encoding import DIGITS
from termgames.games.snake.options import PUZZLE
from termgames.games.snake.puzzle.board import Puzzle
from termgames.games.snake.puzzle.rules import no_solution
from termgames.games.snake.puzzle.search import searching
from termgames.i18n import _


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
