"""Corre Berg's options."""

import os
from typing import Literal, NamedTuple

from termgames.engine.levels import Level, LevelFormat, LevelOption
from termgames.engine.options import Choice, Number, Switch, Values
from termgames.engine.seating import Skill, Versus
from termgames.games.berg import map_file
from termgames.games.berg.terrain import COIN, MAX_COINS
from termgames.i18n import N_

RANDOM = "random"
MAPS = LevelFormat(
    folder="maps",
    suffix=".berg",
    package=os.path.dirname(__file__),
    parse=map_file.parse,
    is_sound=map_file.is_sound,
)


def has_own_coins(map: Level | str) -> bool:
    return not isinstance(map, str) and any(COIN in row for row in map["rows"])


def _in_heats(options: Values) -> bool:
    return bool(options["mode"] != "race")


_HEATS_DECIDE = N_("each heat has its own")

VERSUS = Versus({"mode": "versus"})
OPTIONS = (
    Choice(
        "mode", N_("Mode"), N_("race: a single one; tour: heat after heat, with three lives"),
        "race", {"race": N_("Race"), "tour": N_("Tour"), "versus": N_("Versus")},
    ),
    Choice(
        "difficulty", N_("Difficulty"), N_("the enemies' pace; on easy, Bill lets you go again"),
        "normal", {"easy": N_("Easy"), "normal": N_("Normal"), "hard": N_("Hard")},
    ).unless(_in_heats, _HEATS_DECIDE),
    LevelOption(
        "map", N_("Map"), N_("a built-in map, random, or a .berg file"), "meadow", MAPS,
        fileless={RANDOM: (N_("Random"), N_("New lakes and ridges from every seed."))},
    ).unless(_in_heats, _HEATS_DECIDE),
    Number("coins", N_("Coins"), N_("how many coins to place"), 11, 1, MAX_COINS).unless(
        lambda options: has_own_coins(options["map"]), by=N_("the map has its own coins")
    ).unless(_in_heats, _HEATS_DECIDE),
    Switch("step", N_("Step by step"), N_("move one cell per key press, instead of gliding")),
    *VERSUS.options(),
)  # fmt: skip


class BergOptions(NamedTuple):
    mode: Literal["race", "tour", "versus"]
    difficulty: Literal["easy", "normal", "hard"]
    map: Level | str
    coins: int
    step: bool
    players: int
    rivals: int
    skill: Skill
    names: list[str]
