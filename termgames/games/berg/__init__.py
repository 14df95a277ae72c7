"""Corre Berg: a race for coins against two path-finding enemies."""

from termgames.engine.spec import GameSpec, Twist
from termgames.games.berg.keys import KEYS
from termgames.games.berg.modes import MODES, TOUR
from termgames.games.berg.options import RANDOM
from termgames.i18n import N_

SPEC = GameSpec(
    name="berg",
    title=N_("Corre Berg"),
    tagline=N_("Outrun Bill, and beat Bob to the coins."),
    keys=KEYS,
    modes=MODES,
    mode_help=N_("race: a single one; tour: heat after heat, with three lives"),
    after_course=TOUR,
    tally_label=N_("Heat reached"),
    daily=(
        Twist(N_("a race on a new map"), {"map": RANDOM, "coins": 15}, targets=(18, 22, 24)),
        Twist(N_("a tour"), {"mode": "tour"}, targets=(5000, 25000, 100000)),
        Twist(N_("the islands"), {"map": "islands"}, targets=(16, 19, 21)),
        Twist(N_("a hard race"), {"map": RANDOM, "difficulty": "hard"}, targets=(5, 16, 18)),
        Twist(N_("a tour"), {"mode": "tour"}, targets=(5000, 25000, 100000)),
        Twist(
            N_("a coin rush"),
            {"map": RANDOM, "difficulty": "easy", "coins": 61},
            targets=(30, 45, 51),
        ),
        Twist(N_("the ruins"), {"map": "ruins"}, targets=(16, 19, 20)),
    ),
)
