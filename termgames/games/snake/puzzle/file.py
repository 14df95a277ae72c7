"""Reading puzzles: levels with a `d` line, fruit and rings."""

import os
import re
from typing import Any
from zlib import crc32

from termgames.engine.levels import Level, LevelFormat, LevelOption
from termgames.errors import BadInput
from termgames.files import BadLine, Library, Lines
from termgames.games.snake import nsnake
from termgames.games.snake.puzzle.board import FRUIT, RING, Puzzle
from termgames.games.snake.puzzle.chapters import PARS
from termgames.games.snake.puzzle.maker import make
from termgames.i18n import N_, _

MAX_DIGITS = 200
NO_PUZZLE = "none"
GAME_FOLDER = os.path.dirname(os.path.dirname(__file__))


def parse(lines: Lines) -> Level:
    level = nsnake.parse(lines, keep=FRUIT + RING)
    found = [(n, m[1]) for n, line in lines if (m := re.match(r"\s*[dD]\s*[=:]([^;]*)", line))]
    if not found:
        raise BadLine(1, _("a puzzle needs a line such as 'd = 222', for the snake's body"))
    level["line"], digits = found[-1]
    level["d"] = "".join(digits.split()).strip("\"'") or "0"
    _check(level, level["line"])
    return level


def is_sound(level: Level) -> bool:
    kinds: dict[str, type] = {"d": str, "par": int, "line": int, "file": str, "id": str}
    if "d" not in level or any(type(v) is not kinds.get(k, type(v)) for k, v in level.items()):
        return False
    if not nsnake.is_sound(level, keep=FRUIT + RING):
        return False
    _check(level, 1)
    return True


def _check(level: Level, line: int) -> None:
    if not re.fullmatch(rf"0|[1-4]{{1,{MAX_DIGITS}}}", level["d"]):
        raise BadLine(line, _("d must be up to {most} of the digits 1 to 4", most=MAX_DIGITS))
    puzzle = Puzzle.of(level)
    cells = puzzle.start.snake.cells()
    if len(set(cells)) < len(cells):
        raise BadLine(line, _("with this d, the snake crosses itself"))
    if not all(map(puzzle.is_floor, cells)) or not puzzle.start.fruit.isdisjoint(cells):
        raise BadLine(line, _("with this d, the snake lies on a wall or a fruit"))
    if puzzle.is_solved(puzzle.start):
        raise BadLine(line, _("there is no fruit (o) to eat and no ring (+) to cover"))


class PuzzleOption(LevelOption):
    """On the command line it shares the flag of `levels`, whose folder it also looks in."""

    def __init__(self, levels: LevelOption) -> None:
        format = LevelFormat("puzzles", ".nsnake", GAME_FOLDER, parse, is_sound)
        super().__init__("puzzle", N_("Puzzle"), "", NO_PUZZLE, format, {NO_PUZZLE: ("", "")})
        self.flag, self.offered, self._levels = levels.flag, False, levels

    def as_typed(self, choice: str, library: Library) -> str:
        own, slug = super().as_typed(choice, library), "-".join(choice.lower().split())
        return slug if own == choice and slug in PARS else own

    def show(self, choice: str) -> str:
        return _(choice.replace("-", " ").capitalize()) if choice in PARS else super().show(choice)

    def load(self, choice: str, library: Library) -> Level | str:
        if seed := re.fullmatch(r"random-([0-9]{1,16})", choice):
            return make(int(seed[1]))
        level = super().load(choice, library)
        if isinstance(level, dict) and choice in PARS:
            level["id"], level["par"] = choice, PARS[choice]
        elif isinstance(level, dict):
            level["file"] = os.path.basename(choice)
        return level

    def brief(self, value: Level | str) -> Any:
        if isinstance(value, str):
            return value
        content = "\n".join([*value["rows"], value["d"]])
        return value.get("id") or [value["name"], crc32(content.encode())]

    def path(self, choice: str, library: Library) -> str:
        try:
            return super().path(choice, library)
        except BadInput:
            if self._levels.own_name(choice, library):
                return self._levels.path(self._levels.as_typed(choice, library), library)
            raise
