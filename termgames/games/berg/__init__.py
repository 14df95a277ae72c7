"""Corre Berg: a race for coins against two path-finding enemies."""

from termgames.engine.spec import GameSpec, Twist
from termgames.games.berg.keys import KEYS
from termgames.games.berg.modes import MODES, TOUR
from termgames.games.berg.options import RANDOM
from termgames.i18n import N_


def _long_race(text: str, map: str, targets: tuple[int, int, int]) -> Twist:
    return Twist(text, {"map": map, "difficulty": "easy", "waves": 31}, targets, needs_a_win=True)


_SHORT_TOUR = Twist(
    N_("a tour of ten heats"), {"mode": "tour", "last-heat": 10}, (4000, 12_000, 23_500)
)
_DAILY = (
    _long_race(N_("a long race in the meadow"), "meadow", (1500, 3800, 5250)),
    _SHORT_TOUR,
    _long_race(N_("the islands"), "islands", (1500, 3600, 4850)),
    _long_race(N_("a race on a new map"), RANDOM, (1500, 3300, 4300)),
    _SHORT_TOUR,
    _long_race(N_("the canyon"), "canyon", (1500, 3700, 4950)),
    _long_race(N_("the ruins"), "ruins", (1500, 3600, 5200)),
)
_FIRST_DAILY = (
    Twist(N_("a race on a new map"), {"map": RANDOM, "coins": 15}, (18, 22, 24)),
    Twist(N_("a tour"), {"mode": "tour"}, (5000, 25000, 100000)),
    Twist(N_("the islands"), {"map": "islands", "coins": 11}, (16, 19, 21)),
    Twist(N_("a hard race"), {"map": RANDOM, "difficulty": "hard", "coins": 11}, (5, 16, 18)),
    Twist(N_("a tour"), {"mode": "tour"}, (5000, 25000, 100000)),
    Twist(N_("a coin rush"), {"map": RANDOM, "difficulty": "easy", "coins": 61}, (30, 45, 51)),
    Twist(N_("the ruins"), {"map": "ruins", "coins": 11}, (16, 19, 20)),
)

SPEC = GameSpec(
    name="berg",
    title=N_("Corre Berg"),
    tagline=N_("Outrun Bill, and beat Bob to the coins."),
    keys=KEYS,
    modes=MODES,
    mode_help=N_("race: a single one; tour: heat after heat, with three lives"),
    after_course=TOUR,
    tally_label=N_("Heat reached"),
    daily=_DAILY,
    earlier_dailies=[_FIRST_DAILY],
)
