"""Corre Berg's options."""

import os
from typing import Literal, Protocol

from termgames.engine.course import entry_option
from termgames.engine.levels import Level, LevelFormat, LevelOption
from termgames.engine.options import Choice, Number, Switch
from termgames.engine.seating import SeatOptions
from termgames.games.berg.course.chapters import TITLES
from termgames.i18n import N_
from termgames.lazy import Lazy

RANDOM = "random"
USUAL_COINS, MAX_COINS = 11, 1000
_has_own_coins = Lazy(__package__, ".terrain:has_own_coins")

MAPS = LevelFormat(
    folder="maps",
    suffix=".berg",
    package=os.path.dirname(__file__),
    parse=Lazy(__package__, ".map_file:parse"),
    is_sound=Lazy(__package__, ".map_file:is_sound"),
)
DIFFICULTY = Choice(
    "difficulty", N_("Difficulty"), N_("the enemies' pace; on easy, Bill lets you go again"),
    "normal", {"easy": N_("Easy"), "normal": N_("Normal"), "hard": N_("Hard")},
)  # fmt: skip
MAP = LevelOption(
    "map", N_("Map"), N_("a built-in map, random, or a .berg file"), "meadow", MAPS,
    fileless={RANDOM: (N_("Random"), N_("New lakes and ridges from every seed."))},
)  # fmt: skip
ENTRY = entry_option(TITLES)
ARENA = MAP.for_matches(RANDOM)
COINS = Number(
    "coins", N_("Coins"), N_("how many coins to place"), USUAL_COINS, 1, MAX_COINS
).unless(lambda options: _has_own_coins(options["map"]), N_("the map has its own coins"))
STEP = Switch("step", N_("Step by step"), N_("move one cell per key press, instead of gliding"))


class BergOptions(SeatOptions, Protocol):
    difficulty: Literal["easy", "normal", "hard"]
    map: Level | str
    arena: Level | str
    entry: str
    coins: int
    step: bool
