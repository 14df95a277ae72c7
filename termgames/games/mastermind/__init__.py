"""Mastermind: find a secret row of coloured pegs."""

from termgames.engine.options import Values
from termgames.engine.spec import GameSpec, Tool, Twist
from termgames.files import Library
from termgames.games.mastermind.keys import KEYS
from termgames.games.mastermind.modes import MODES
from termgames.games.mastermind.options import POINTS_PER_ATTEMPT, SolveOptions
from termgames.i18n import N_, ngettext


def _solve(options: SolveOptions, secret: str | None, library: Library) -> None:
    from termgames.games.mastermind.optimal import run

    run(options, secret)


def _board(pegs: int, colors: int, repeats: bool, attempts: int) -> Values:
    return {"pegs": pegs, "colors": colors, "repeats": repeats, "attempts": attempts}


def _by_guesses(text: str, pegs: int, colors: int, repeats: bool, gold: int, most: int) -> Twist:
    """A round whose medals follow the guesses. Silver allows two more, and bronze `most`."""

    def score_for(guesses: int) -> int:
        return POINTS_PER_ATTEMPT * (most + 1 - guesses)

    def in_words(score: int) -> str:
        return ngettext("{count} guess", "{count} guesses", most + 1 - score // POINTS_PER_ATTEMPT)

    targets = score_for(most), score_for(gold + 2), score_for(gold)
    return Twist(text, _board(pegs, colors, repeats, most), targets, target_in_words=in_words)


_TRIES = {7001: 3, 8001: 2, 9001: 1}  # However slow, a puzzle solved in these tries scores this.


def _tries_in_words(score: int) -> str:
    return ngettext("{count} try", "{count} tries", _TRIES[score])


def _puzzle(text: str, pegs: int, colors: int) -> Twist:
    bronze, silver, gold = _TRIES
    choices = {"opponent": "puzzle", "pegs": pegs, "colors": colors}
    return Twist(text, choices, (bronze, silver, gold), target_in_words=_tries_in_words)


_DAILY = (
    _by_guesses(N_("colours may repeat"), 4, 6, repeats=True, gold=4, most=10),
    _puzzle(N_("a puzzle"), pegs=4, colors=6),
    _by_guesses(N_("ten colours"), 4, 10, repeats=False, gold=5, most=16),
    _by_guesses(N_("nine colours, with repeats"), 4, 9, repeats=True, gold=5, most=20),
    _puzzle(N_("a five-peg puzzle"), pegs=5, colors=7),
    _by_guesses(N_("five pegs, with repeats"), 5, 8, repeats=True, gold=5, most=24),
    _by_guesses(N_("five pegs of nine colours"), 5, 9, repeats=False, gold=5, most=20),
)
_FIRST_DAILY = (
    Twist(N_("the classic board"), targets=(30, 60, 70)),
    Twist(N_("a puzzle"), {"opponent": "puzzle"}, targets=(6000, 9000, 9880)),
    Twist(N_("colours may repeat"), {"repeats": True}, targets=(20, 60, 70)),
    Twist(
        N_("a five-peg puzzle"),
        {"opponent": "puzzle", "pegs": 5, "colors": 7},
        targets=(6000, 9000, 9760),
    ),
    Twist(N_("eight colours"), {"colors": 8}, targets=(20, 60, 70)),
    Twist(
        N_("five pegs, with repeats"),
        _board(5, 8, repeats=True, attempts=12),
        targets=(40, 70, 80),
    ),
    Twist(N_("the ladder"), {"opponent": "ladder"}, targets=(250, 800, 1260)),
)

SPEC = GameSpec(
    name="mastermind",
    title=N_("Mastermind"),
    tagline=N_("Crack the secret row of coloured pegs."),
    keys=KEYS,
    modes=MODES,
    mode_key="opponent",
    mode_help=N_("who sets the secret, and who guesses it"),
    has_line_mode=True,
    presets={
        N_("Easy"): _board(3, 5, repeats=False, attempts=10),
        N_("Classic"): _board(4, 6, repeats=False, attempts=10),
        N_("Tricky"): _board(4, 6, repeats=True, attempts=10),
        N_("Hard"): _board(5, 8, repeats=True, attempts=12),
        N_("Expert"): _board(6, 10, repeats=True, attempts=14),
    },
    daily=_DAILY,
    earlier_dailies=[_FIRST_DAILY],
    tally_label=N_("Guesses to solve"),
    tools=(
        Tool(
            "solve",
            N_("let the solver break a code, or every code"),
            N_("SECRET"),
            N_("a code, such as 1234"),
            SolveOptions,
            _solve,
        ),
    ),
)
