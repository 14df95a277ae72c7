"""Corre Berg's options."""

import os

from termgames.engine.course import entry_option
from termgames.engine.levels import LevelFormat, LevelOption, LevelReader
from termgames.engine.options import Choice, Number, Options, Switch
from termgames.engine.seating import SeatOptions
from termgames.games.berg.course.chapters import TITLES
from termgames.i18n import N_

RANDOM = "random"
USUAL_COINS, MAX_COINS = 11, 1000


def _map_reader() -> LevelReader:
    from termgames.games.berg.map_file import is_sound, parse

    return LevelReader(parse, is_sound)


def has_own_coins(map: object) -> bool:
    return isinstance(map, dict) and any("o" in row for row in map["rows"])


MAPS = LevelFormat("maps", ".berg", os.path.dirname(__file__), _map_reader)
DIFFICULTY = Choice(
    "difficulty", N_("Difficulty"), N_("the enemies' pace; on easy, Bill lets you go again"),
    "normal", {"easy": N_("Easy"), "normal": N_("Normal"), "hard": N_("Hard")},
)  # fmt: skip
MAP = LevelOption(
    "map", N_("Map"), N_("a built-in map, random, or a .berg file"), "meadow", MAPS,
    fileless={RANDOM: (N_("Random"), N_("New lakes and ridges from every seed."))},
)  # fmt: skip
ENTRY = entry_option(TITLES)
COINS = Number(
    "coins", N_("Coins"), N_("how many coins to place"), USUAL_COINS, 1, MAX_COINS
).unless(lambda options: has_own_coins(options["map"]), N_("the map has its own coins"))
STEP = Switch("step", N_("Step by step"), N_("move one cell per key press, instead of gliding"))


class RaceOptions(Options):
    difficulty = DIFFICULTY
    map = MAP
    coins = COINS
    step = STEP


class CourseOptions(Options):
    entry = ENTRY


class TourOptions(Options):
    step = STEP


class VersusOptions(SeatOptions):
    map = MAP.for_matches(RANDOM)
    step = STEP
