"""Snake's options."""

import os
from typing import Protocol

from termgames.engine.course import entry_option
from termgames.engine.levels import Level, LevelFormat, LevelOption
from termgames.engine.options import Number, Size, Switch
from termgames.engine.seating import SeatOptions
from termgames.games.snake.puzzle.option import PuzzleOption
from termgames.games.snake.trial.chapters import TRIAL_TITLES
from termgames.i18n import N_
from termgames.lazy import Lazy

USUAL_LENGTH, MAX_LENGTH = 12, 50_000
NO_LEVEL = "none"

LEVELS = LevelFormat(
    folder="levels",
    suffix=".nsnake",
    package=os.path.dirname(__file__),
    parse=Lazy(__package__, ".nsnake:parse"),
    is_sound=Lazy(__package__, ".nsnake:is_sound"),
)
LEVEL = LevelOption(
    "level", N_("Level"), N_("a built-in level or puzzle, or a .nsnake file"), NO_LEVEL, LEVELS,
    fileless={NO_LEVEL: (N_("Open field"), N_("No walls but the outer one."))},
)  # fmt: skip
PUZZLE = PuzzleOption(LEVEL)
TRIAL = entry_option(TRIAL_TITLES)
ARENA = LEVEL.for_matches(NO_LEVEL)
BOARD_OPTIONS = (
    LEVEL,
    Size("size", N_("Size"), N_("the open field's columns and rows"), "28x18").unless(
        lambda options: options["level"] != NO_LEVEL, N_("the level has its own size")
    ),
    Number("length", N_("Length"), N_("how long the snake starts"), USUAL_LENGTH, 1, MAX_LENGTH),
    Switch("wrap", N_("Wrap"), N_("leave by one edge and come back by the other")),
)
SPEED = Number("speed", N_("Speed"), N_("from 1, a stroll, to 9, a sprint"), 5, 1, 9)
INSPECTOR = Switch(
    "inspect", N_("Inspector"), N_("show the snake as its three integers")
).cosmetic()


class SnakeOptions(SeatOptions, Protocol):
    level: Level | str
    puzzle: Level | str
    arena: Level | str
    entry: str
    size: str
    length: int
    speed: int
    wrap: bool
    inspect: bool
