"""Reading puzzles: levels with a `d` line, fruit and rings."""

import re

from termgames.engine.grid_text import plain_lines
from termgames.engine.levels import Level
from termgames.files import BadLine, Lines
from termgames.games.snake import nsnake
from termgames.games.snake.puzzle.board import FRUIT, RING, Puzzle
from termgames.i18n import _

MAX_DIGITS = 200


def parse_puzzle(lines: Lines) -> Level:
    level = nsnake.parse(lines, keep=FRUIT + RING)
    if (found := body_in(lines)) is None:
        raise BadLine(1, _("a puzzle needs a line such as 'd = 222', for the snake's body"))
    level["line"], level["d"] = found
    _check(level, level["line"])
    return level


def body_in(lines: Lines) -> tuple[int, str] | None:
    """The number of a file's `d` line, and its digits."""
    found = [
        (n, m[1])
        for n, line in plain_lines(lines)
        if (m := re.match(r"\s*[dD]\s*[=:]([^;]*)", line))
    ]
    return (found[-1][0], "".join(found[-1][1].split()).strip("\"'") or "0") if found else None


def check_digits(digits: str, line: int) -> None:
    if not re.fullmatch(rf"0|[1-4]{{1,{MAX_DIGITS}}}", digits):
        raise BadLine(line, _("d must be up to {most} of the digits 1 to 4", most=MAX_DIGITS))


def is_sound_puzzle(level: Level) -> bool:
    kinds: dict[str, type] = {"d": str, "par": int, "line": int, "file": str, "id": str}
    if "d" not in level or any(type(v) is not kinds.get(k, type(v)) for k, v in level.items()):
        return False
    if not nsnake.is_sound(level, keep=FRUIT + RING):
        return False
    _check(level, 1)
    return True


def _check(level: Level, line: int) -> None:
    check_digits(level["d"], line)
    puzzle = Puzzle.of(level)
    cells = puzzle.start.snake.cells()
    if len(set(cells)) < len(cells):
        raise BadLine(line, _("with this d, the snake crosses itself"))
    if not all(map(puzzle.is_floor, cells)) or not puzzle.start.fruit.isdisjoint(cells):
        raise BadLine(line, _("with this d, the snake lies on a wall or a fruit"))
    if puzzle.is_solved(puzzle.start):
        raise BadLine(line, _("there is no fruit (o) to eat and no ring (+) to cover"))
