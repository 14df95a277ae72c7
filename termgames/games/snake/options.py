"""Snake's options."""

import os
from typing import Literal, NamedTuple

from termgames.engine.levels import Level, LevelFormat, LevelOption
from termgames.engine.options import Choice, Number, Size, Switch, Values
from termgames.engine.seating import Skill, Versus
from termgames.games.snake import nsnake
from termgames.games.snake.puzzle.file import PuzzleOption
from termgames.i18n import N_

MAX_LENGTH = 50_000
NO_LEVEL = "none"
LEVELS = LevelFormat(
    folder="levels",
    suffix=".nsnake",
    package=os.path.dirname(__file__),
    parse=nsnake.parse,
    is_sound=nsnake.is_sound,
)


def is_puzzle(options: Values) -> bool:
    return bool(options["mode"] == "puzzle")


VERSUS = Versus({"mode": "versus"})
MODE = Choice(
    "mode", N_("Mode"),
    N_("fixed: stages close in; puzzle: one step a key; classic: it grows; practice: no crashes"),
    "fixed",
    {"fixed": N_("Stages"), "classic": N_("Classic"), "practice": N_("Practice"),
     "puzzle": N_("Puzzles"), "versus": N_("Versus")},
)  # fmt: skip
LEVEL = LevelOption(
    "level", N_("Level"), N_("a built-in level or puzzle, or a .nsnake file"), NO_LEVEL, LEVELS,
    fileless={NO_LEVEL: (N_("Open field"), N_("No walls but the outer one."))},
)  # fmt: skip
PUZZLE = PuzzleOption(LEVEL)
_OF_THE_BOARD = (
    LEVEL,
    Size("size", N_("Size"), N_("the open field's columns and rows"), "28x18").unless(
        lambda options: options["level"] != NO_LEVEL, by=N_("the level has its own size")
    ),
    Number("length", N_("Length"), N_("how long the snake starts"), 12, 1, MAX_LENGTH),
    Switch("wrap", N_("Wrap"), N_("leave by one edge and come back by the other")),
)
OPTIONS = (
    MODE,
    *(
        option.unless(is_puzzle, by=N_("a puzzle has its own")).unless(
            VERSUS.is_on, by=N_("a match has its own")
        )
        for option in _OF_THE_BOARD
    ),
    Number("speed", N_("Speed"), N_("from 1, a stroll, to 9, a sprint"), 5, 1, 9).unless(
        is_puzzle, by=N_("a puzzle has its own")
    ),
    *VERSUS.options(),
    PUZZLE.unless(lambda options: not is_puzzle(options), by=N_("a puzzle has its own")),
    Switch("inspect", N_("Inspector"), N_("show the snake as its three integers")).cosmetic(),
)


class SnakeOptions(NamedTuple):
    mode: Literal["fixed", "classic", "practice", "puzzle", "versus"]
    level: Level | str
    puzzle: Level | str
    size: str
    length: int
    speed: int
    wrap: bool
    inspect: bool
    players: int
    rivals: int
    skill: Skill
    names: list[str]
