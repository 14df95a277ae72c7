"""The option that picks a puzzle: a built-in one, a random one, or a file."""

import os
import re
from typing import Any
from zlib import crc32

from termgames.engine.levels import Level, LevelOption
from termgames.errors import BadInput
from termgames.files import Library
from termgames.games.snake.puzzle.chapters import PARS
from termgames.i18n import N_, _
from termgames.lazy import Lazy

NO_PUZZLE = "none"
_make = Lazy(__package__, ".generator:make")


class PuzzleOption(LevelOption):
    """The option that picks a puzzle.

    It shares the flag of `levels`, and looks in their folder too.
    """

    def __init__(self, levels: LevelOption) -> None:
        format = levels.format._replace(
            folder="puzzles",
            parse=Lazy(__package__, ".file:parse"),
            is_sound=Lazy(__package__, ".file:is_sound"),
        )
        super().__init__("puzzle", N_("Puzzle"), "", NO_PUZZLE, format, {NO_PUZZLE: ("", "")})
        self.flag, self.offered, self._levels = levels.flag, False, levels

    def as_typed(self, choice: str, library: Library) -> str:
        own, slug = super().as_typed(choice, library), "-".join(choice.lower().split())
        return slug if own == choice and slug in PARS else own

    def show(self, choice: str) -> str:
        return _(choice.replace("-", " ").capitalize()) if choice in PARS else super().show(choice)

    def load(self, choice: str, library: Library) -> Level | str:
        if seed := re.fullmatch(r"random-([0-9]{1,16})", choice):
            made: Level = _make(int(seed[1]))
            return made
        level = super().load(choice, library)
        if isinstance(level, dict) and choice in PARS:
            level["id"], level["par"] = choice, PARS[choice]
        elif isinstance(level, dict):
            level["file"] = os.path.basename(choice)
        return level

    def table_value(self, value: Level | str) -> Any:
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
