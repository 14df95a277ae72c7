"""Corre Berg's options, and the races of its course."""

import os

from termgames.engine.levels import Chapter, LevelFormat, LevelOption, LevelReader, entry_option
from termgames.engine.options import Choice, Number, Options, SeatOptions, Switch
from termgames.i18n import N_, _

_COURSE = (
    (
        N_("The blue pair"),
        N_("Bob always runs for the two coins that are closest together."),
        {
            "first-steps": N_("First steps"),
            "blue-first": N_("Blue first"),
            "break-the-pair": N_("Break the pair"),
            "by-a-nose": N_("By a nose"),
            "wild-goose-chase": N_("Wild goose chase"),
            "leave-the-loners": N_("Leave the loners"),
        },
    ),
    (
        N_("Lie of the land"),
        N_("You swim as fast as you run. Bill and Bob hate to get wet."),
        {
            "short-swim": N_("Short swim"),
            "island": N_("Island"),
            "the-ford": N_("The ford"),
            "long-wall": N_("Long wall"),
            "two-shores": N_("Two shores"),
            "dead-end": N_("Dead end"),
        },
    ),
    (
        N_("Bill"),
        N_("Bill takes the cheapest way to you, which is seldom the shortest."),
        {
            "round-the-dune": N_("Round the dune"),
            "moat": N_("Moat"),
            "watchdog": N_("Watchdog"),
            "merry-go-round": N_("Merry-go-round"),
            "one-door": N_("One door"),
            "grand-prix": N_("Grand prix"),
        },
    ),
)
CHAPTERS = tuple(Chapter(title, idea, tuple(races)) for title, idea, races in _COURSE)
TITLES = {name: title for _title, _idea, races in _COURSE for name, title in races.items()}


RANDOM = "random"
USUAL_COINS = 11
MAX_COINS = 1000
IN_WAVES = 0  # In place of a number of coins, this makes them come in waves.


def _map_reader() -> LevelReader:
    from termgames.games.berg.map_file import is_sound, parse

    return LevelReader(parse, is_sound)


def has_own_coins(map: object) -> bool:
    return isinstance(map, dict) and any("o" in row for row in map["rows"])


MAPS = LevelFormat("maps", ".berg", os.path.dirname(__file__), _map_reader)
DIFFICULTY = Choice(
    "difficulty",
    N_("Difficulty"),
    N_("the enemies' pace; on easy, Bill lets you go again"),
    "normal",
    {"easy": N_("Easy"), "normal": N_("Normal"), "hard": N_("Hard")},
)
MAP = LevelOption(
    "map",
    N_("Map"),
    N_("a built-in map, random, or a .berg file"),
    "meadow",
    MAPS,
    fileless={RANDOM: (N_("Random"), N_("New lakes and ridges from every seed."))},
)
ENTRY = entry_option(TITLES)


class _Coins(Number):
    """A number of coins that all lie there from the start, or else waves of them."""

    metavar = "N|waves"

    def __init__(self) -> None:
        help = N_("waves of coins, or a sprint for that many")
        super().__init__("coins", N_("Coins"), help, USUAL_COINS, IN_WAVES, MAX_COINS)
        self.default = IN_WAVES

    def convert(self, text: str) -> int | None:
        return IN_WAVES if text.lower() == "waves" else super().convert(text) or None

    def expected(self) -> str:
        return _("waves, or a whole number from 1 to {high}", high=self.high)

    def show(self, choice: int) -> str:
        return _("in waves") if choice == IN_WAVES else str(choice)


COINS = _Coins().unless(
    lambda options: has_own_coins(options["map"]), N_("the map has its own coins")
)
# A daily race has more waves than the usual. An odd number of them leaves no draw.
WAVES = Number("waves", N_("Waves"), "", 11, 1, 99).hidden()
STEP = Switch("step", N_("Step by step"), N_("move one cell per key press, instead of gliding"))


class RaceOptions(Options):
    difficulty = DIFFICULTY
    map = MAP
    coins = COINS
    waves = WAVES
    step = STEP


class CourseOptions(Options):
    entry = ENTRY


class TourOptions(Options):
    step = STEP
    # A daily tour ends with this heat. With 0, a tour goes on until the lives are gone.
    last_heat = Number("last-heat", N_("Heats"), "", 0, 0, 99).hidden()


class VersusOptions(SeatOptions):
    map = MAP.for_matches(RANDOM)
    step = STEP
