"""Snake's options, and the puzzles and trials of its course."""

import os
import re
from zlib import crc32

from termgames.engine.levels import (
    Chapter,
    Level,
    LevelFormat,
    LevelOption,
    LevelReader,
    entry_option,
)
from termgames.engine.options import Number, Options, SeatOptions, Size, Switch
from termgames.engine.work import Work, finish
from termgames.errors import BadInput
from termgames.files import Library
from termgames.i18n import N_, _

# The puzzles that come with the game. Tests prove each par, so that opening one never waits.
_COURSE = (
    (N_("Table manners"), N_("Choose the order of your bites before you move."),
     {"breakfast": 5, "the-long-way": 11, "two-doors": 13,
      "courtyard": 14, "figure-eight": 22, "paper-round": 28}),
    (N_("Strike a pose"), N_("The last step must leave your body on every ring."),
     {"lie-down": 7, "elbow": 10, "horseshoe": 15,
      "hammock": 20, "zigzag": 25, "portrait": 26}),
    (N_("Deliveries"), N_("A bite leaves a block behind your tail. Leave it on a ring."),
     {"special-delivery": 8, "measuring-tape": 13, "two-letters": 16,
      "far-corners": 18, "stepping-stones": 26, "postman": 31}),
    (N_("Chase your tail"), N_("Your head may enter the cell that your tail is leaving."),
     {"roundabout": 8, "tight-squeeze": 10, "three-point-turn": 15,
      "ouroboros": 16, "sardines": 19, "gearbox": 26}),
    (N_("Self-control"), N_("A bite at the wrong moment leaves a block in your way."),
     {"not-yet": 11, "dessert": 16, "drawbridge": 20,
      "window-shopping": 25, "forbidden-fruit": 22, "patience": 35}),
    (N_("All together"), N_("Each of these needs several tricks at once."),
     {"warm-up": 18, "clockwork": 26, "knot-garden": 30,
      "cathedral": 36, "lighthouse": 37, "grand-finale": 46}),
)  # fmt: skip
CHAPTERS = tuple(Chapter(title, idea, tuple(pars)) for title, idea, pars in _COURSE)
PARS = {name: par for _title, _idea, pars in _COURSE for name, par in pars.items()}


def chapter_of(name: str) -> int:
    """The index of a puzzle's chapter. A player's own puzzle has the first."""
    return next((index for index, each in enumerate(CHAPTERS) if name in each.levels), 0)


# The trials of the course. Records depend on their order and their goals.
# Each has the name of its stage's walls, and the points for one, two and three stars.
_TRIALS = {
    "open-field": (N_("Open field"), (200, 700, 1600)),
    "boulders": (N_("Boulders"), (150, 400, 800)),
    "crossroads": (N_("Crossroads"), (150, 450, 900)),
    "lanes": (N_("Lanes"), (150, 550, 1250)),
    "lagoon": (N_("Lagoon"), (200, 600, 1100)),
    "forest": (N_("Forest"), (100, 500, 1200)),
    "four-rooms": (N_("Four rooms"), (200, 550, 1200)),
    "switchbacks": (N_("Switchbacks"), (100, 250, 500)),
    "stairs": (N_("Stairs"), (100, 400, 900)),
    "whirlpool": (N_("Whirlpool"), (200, 600, 1300)),
}
TRIAL_TITLES = {name: title for name, (title, _goals) in _TRIALS.items()}
GOALS = {name: goals for name, (_title, goals) in _TRIALS.items()}
TRIAL_CHAPTERS = (
    Chapter(
        N_("Time trials"),
        N_("A shortest way raises your multiplier. Turn for the dot as you bite."),
        list(_TRIALS)[:5],
    ),
    Chapter(
        N_("Tight trials"),
        N_("Your blocks stay. Do not leave them in a door that you still need."),
        list(_TRIALS)[5:],
    ),
)


USUAL_LENGTH = 12
MAX_LENGTH = 50_000
NO_LEVEL = "none"


def _level_reader() -> LevelReader:
    from termgames.games.snake.level_file import is_sound, parse

    return LevelReader(parse, is_sound)


def _puzzle_reader() -> LevelReader:
    from termgames.games.snake.level_file import is_sound_puzzle, parse_puzzle

    return LevelReader(parse_puzzle, is_sound_puzzle)


LEVELS = LevelFormat("levels", ".nsnake", os.path.dirname(__file__), _level_reader)
LEVEL = LevelOption(
    "level",
    N_("Level"),
    N_("a built-in level or puzzle, or a .nsnake file"),
    NO_LEVEL,
    LEVELS,
    fileless={NO_LEVEL: (N_("Open field"), N_("No walls but the outer one."))},
)


class PuzzleOption(LevelOption):
    """The option that picks a puzzle. It shares the levels' flag, and looks in their folder."""

    def __init__(self) -> None:
        format = LEVELS._replace(folder="puzzles", reader=_puzzle_reader)
        super().__init__("puzzle", N_("Puzzle"), "", NO_LEVEL, format, {NO_LEVEL: ("", "")})
        self.flag = LEVEL.flag
        self.offered = False

    def as_typed(self, choice: str, library: Library) -> str:
        own = super().as_typed(choice, library)
        slug = "-".join(choice.lower().split())
        return slug if own == choice and slug in PARS else own

    def show(self, choice: str) -> str:
        if choice in PARS:
            return _(choice.replace("-", " ").capitalize())
        return super().show(choice)

    def preparing(self, choice: str) -> Work[Level | None]:
        """Make the puzzle for a choice such as "random-7", or "random-7-12" for a par near 12."""
        if not (found := re.fullmatch(r"random-([0-9]{1,16})(?:-([0-9]{1,3}))?", choice)):
            return None
        from termgames.games.snake.puzzle_search import make

        seed, par = found.groups()
        return (yield from make.task(int(seed), int(par or 0)).waiting())

    def load(self, choice: str, library: Library) -> Level | str:
        if made := finish(self.preparing(choice)):
            return made
        level = super().load(choice, library)
        if isinstance(level, dict) and choice in PARS:
            level["id"] = choice
            level["par"] = PARS[choice]
        elif isinstance(level, dict):
            level["file"] = os.path.basename(choice)
        return level

    def another(self, seed: int, par: int | None) -> str:
        return f"random-{seed}-{min(par or 0, 999)}"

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
    # A daily round ends after this long. With 0, a round has no such end.
    seconds = Number("seconds", N_("Seconds"), "", 0, 0, 3600).hidden()


class PuzzleOptions(SnakeOptions):
    puzzle = PUZZLE


class TrialOptions(SnakeOptions):
    entry = TRIAL


class VersusOptions(SnakeOptions, SeatOptions):
    level = LEVEL.for_matches(NO_LEVEL)
    speed = SPEED
