"""Snake's options."""

import os
import re
from zlib import crc32

from termgames.engine.course import entry_option
from termgames.engine.levels import Level, LevelFormat, LevelOption, LevelReader
from termgames.engine.options import Number, Options, Size, Switch
from termgames.engine.seating import SeatOptions
from termgames.engine.work import Work, finish
from termgames.errors import BadInput
from termgames.files import Library
from termgames.games.snake.puzzle.chapters import PARS
from termgames.games.snake.trial.chapters import TRIAL_TITLES
from termgames.i18n import N_, _

USUAL_LENGTH, MAX_LENGTH = 12, 50_000
NO_LEVEL = "none"


def _level_reader() -> LevelReader:
    from termgames.games.snake.nsnake import is_sound, parse

    return LevelReader(parse, is_sound)


def _puzzle_reader() -> LevelReader:
    from termgames.games.snake.puzzle.file import is_sound_puzzle, parse_puzzle

    return LevelReader(parse_puzzle, is_sound_puzzle)


LEVELS = LevelFormat("levels", ".nsnake", os.path.dirname(__file__), _level_reader)
LEVEL = LevelOption(
    "level", N_("Level"), N_("a built-in level or puzzle, or a .nsnake file"), NO_LEVEL, LEVELS,
    fileless={NO_LEVEL: (N_("Open field"), N_("No walls but the outer one."))},
)  # fmt: skip


class PuzzleOption(LevelOption):
    """The option that picks a puzzle. It shares the levels' flag, and looks in their folder."""

    def __init__(self) -> None:
        format = LEVELS._replace(folder="puzzles", reader=_puzzle_reader)
        super().__init__("puzzle", N_("Puzzle"), "", NO_LEVEL, format, {NO_LEVEL: ("", "")})
        self.flag, self.offered = LEVEL.flag, False

    def as_typed(self, choice: str, library: Library) -> str:
        own, slug = super().as_typed(choice, library), "-".join(choice.lower().split())
        return slug if own == choice and slug in PARS else own

    def show(self, choice: str) -> str:
        return _(choice.replace("-", " ").capitalize()) if choice in PARS else super().show(choice)

    def preparing(self, choice: str) -> Work[Level | None]:
        """Make the puzzle for a choice such as "random-7"."""
        if not (seed := re.fullmatch(r"random-([0-9]{1,16})", choice)):
            return None
        from termgames.games.snake.puzzle.generator import make

        return (yield from make.task(int(seed[1])).waiting())

    def load(self, choice: str, library: Library) -> Level | str:
        if made := finish(self.preparing(choice)):
            return made
        level = super().load(choice, library)
        if isinstance(level, dict) and choice in PARS:
            level["id"], level["par"] = choice, PARS[choice]
        elif isinstance(level, dict):
            level["file"] = os.path.basename(choice)
        return level

    def table_value(self, value: object) -> object:
        if not isinstance(value, dict):
            return value
        content = "\n".join([*value["rows"], value["d"]])
        return value.get("id") or [value["name"], crc32(content.encode())]

    def path(self, choice: str, library: Library) -> str:
        try:
            return super().path(choice, library)
        except BadInput:
            if LEVEL.own_name(choice, library):
                return LEVEL.path(LEVEL.as_typed(choice, library), library)
            raise


PUZZLE = PuzzleOption()
TRIAL = entry_option(TRIAL_TITLES)
SPEED = Number("speed", N_("Speed"), N_("from 1, a stroll, to 9, a sprint"), 5, 1, 9)


class SnakeOptions(Options):
    inspect = Switch(
        "inspect", N_("Inspector"), N_("show the snake as its three integers")
    ).cosmetic()


class BoardOptions(SnakeOptions):
    level = LEVEL
    size = Size("size", N_("Size"), N_("the open field's columns and rows"), "28x18").unless(
        lambda options: options["level"] != NO_LEVEL, N_("the level has its own size")
    )
    length = Number(
        "length", N_("Length"), N_("how long the snake starts"), USUAL_LENGTH, 1, MAX_LENGTH
    )
    wrap = Switch("wrap", N_("Wrap"), N_("leave by one edge and come back by the other"))
    speed = SPEED


class PuzzleOptions(SnakeOptions):
    puzzle = PUZZLE


class TrialOptions(SnakeOptions):
    entry = TRIAL


class VersusOptions(SnakeOptions, SeatOptions):
    level = LEVEL.for_matches(NO_LEVEL)
    speed = SPEED
