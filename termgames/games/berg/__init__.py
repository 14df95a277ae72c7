"""Corre Berg: a race for coins against two path-finding enemies."""

import os

from termgames.boards import BoardFormat, BoardOption
from termgames.i18n import N_
from termgames.later import later
from termgames.options import Choice, Number, Switch
from termgames.spec import GameSpec

MAX_COINS = 1000
RANDOM = "random"
MAPS = BoardFormat(
    folder="maps",
    suffix=".berg",
    package=os.path.dirname(__file__),
    parse=later(f"{__name__}.map_file:parse"),
    parse_grid=later(f"{__name__}.map_file:parse_grid"),
    inks=later(f"{__name__}.tiles:inks"),
)

OPTIONS = (
    Choice(
        "difficulty", N_("Difficulty"), N_("the enemies' pace; on easy, Bill lets you go again"),
        "normal", {"easy": N_("Easy"), "normal": N_("Normal"), "hard": N_("Hard")},
    ),
    BoardOption(
        "map", N_("Map"), N_("a built-in map, random, or a .berg file"), "meadow", MAPS,
        fileless={RANDOM: (N_("Random"), N_("New lakes and ridges from every seed."))},
    ),
    Number("coins", N_("Coins"), N_("how many coins to place"), 11, 1, MAX_COINS).unless(
        later(f"{__name__}.start:has_own_coins"), by=N_("the map has its own coins")
    ),
    Switch("step", N_("Step by step"), N_("move one cell per key press, instead of gliding")),
)  # fmt: skip

SPEC = GameSpec(
    name="berg",
    title=N_("Corre Berg"),
    tagline=N_("Outrun Bill, and beat Bob to the coins."),
    help=(
        N_("You are Berg. Hold more coins than Bob when none is left. Sand and rock block you."),
        N_(
            "Bill chases you, and holds you if he gets you. Bob goes for the two coins that are "
            "closest together, drawn blue. Each coin speeds him up, and yours more than his."
        ),
        N_("Both cross anything, but go far around water, sand and rock. Use that."),
    ),
    keys=(
        ("←↑↓→ wasd hjkl", N_("run; Berg keeps going until he is blocked")),
        (N_("Space"), N_("stop")),
        ("Enter", N_("start the countdown, or skip it")),
        ("c  m", N_("show the enemies' paths; show a grid")),
    ),
    rules=later(f"{__name__}.rules:BergGame"),
    view=later(f"{__name__}.view:BergView"),
    real_time=True,
    options=OPTIONS,
    check=later(f"{__name__}.start:check"),
    daily={"map": RANDOM},
    poster=later(f"{__name__}.tiles:poster"),
)
