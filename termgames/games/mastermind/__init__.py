"""Mastermind: find a secret row of coloured pegs."""

from termgames.engine.options import Values
from termgames.engine.spec import GameSpec, Tool, Twist
from termgames.files import Library
from termgames.games.mastermind.keys import KEYS
from termgames.games.mastermind.modes import MODES
from termgames.games.mastermind.options import SolveOptions
from termgames.i18n import N_


def _solve(options: SolveOptions, secret: str | None, library: Library) -> None:
    from termgames.games.mastermind.optimal import run

    run(options, secret)


def _board(pegs: int, colors: int, repeats: bool, attempts: int) -> Values:
    return {"pegs": pegs, "colors": colors, "repeats": repeats, "attempts": attempts}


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
    daily=(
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
    ),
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
