"""Corre Berg: a race for coins against two path-finding enemies."""

from typing import Any

from termgames.engine.kit import Kit
from termgames.engine.levels import LevelFormat as LevelFormat
from termgames.engine.levels import LevelOption as LevelOption
from termgames.engine.modes import Mode, Twist
from termgames.engine.options import Choice as Choice
from termgames.engine.options import Number as Number
from termgames.engine.options import Switch as Switch
from termgames.engine.options import Values as Values
from termgames.engine.spec import GameSpec
from termgames.games.berg.keys import KEYS
from termgames.games.berg.options import OPTIONS, RANDOM, VERSUS
from termgames.i18n import N_


def _kit() -> Kit[Any, Any]:
    from termgames.games.berg.kit import KIT

    return KIT


SPEC = GameSpec(
    name="berg",
    title=N_("Corre Berg"),
    tagline=N_("Outrun Bill, and beat Bob to the coins."),
    help=(
        N_("You are Berg. Get over half of the coins before Bob does. Sand and rock block you."),
        N_(
            "Bill chases you, and holds you if he gets you. Bob goes for the two coins that are "
            "closest together, drawn blue. Each coin speeds him up, and yours more than his."
        ),
        N_("Both cross anything, but go far around water, sand and rock. Use that."),
        N_(
            "In a tour, being caught or losing a heat costs a life. Blue coins are worth five red "
            "ones, send Bob elsewhere, and raise your chain, which multiplies every coin until "
            "you dawdle. Later heats pay more. The star freezes both enemies, and triples "
            "the rest of the heat's coins."
        ),
        N_("Versus: the most coins win a heat, and three heats the match. Bill chases the leader."),
    ),
    keys=KEYS,
    kit=_kit,
    real_time=lambda options: True,
    modes=(
        Mode(
            N_("Race"),
            N_("One quick race: get most of the coins before Bob does."),
            {"mode": "race"},
        ),
        Mode(N_("Tour"), N_("Heat after heat on new maps, with three lives."), {"mode": "tour"}),
        Mode(N_("Versus"), N_("Race a friend on this keyboard, or the computer."), VERSUS.choices),
    ),
    rules_version=lambda options: 2 if options["mode"] == "race" else 1,
    winnable=lambda options: options["mode"] == "race",
    tally_label=N_("Heat reached"),
    has_ghosts=True,
    versus=VERSUS,
    options=OPTIONS,
    daily=(
        Twist(N_("a race on a new map"), {"map": RANDOM, "coins": 15}),
        Twist(N_("a tour"), {"mode": "tour"}),
        Twist(N_("the islands"), {"map": "islands"}),
        Twist(N_("a hard race"), {"map": RANDOM, "difficulty": "hard"}),
        Twist(N_("a tour"), {"mode": "tour"}),
        Twist(N_("a coin rush"), {"map": RANDOM, "difficulty": "easy", "coins": 61}),
        Twist(N_("the ruins"), {"map": "ruins"}),
    ),
)
