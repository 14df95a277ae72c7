"""Mastermind: find a secret row of coloured pegs."""

from typing import Any

from termgames.engine.kit import Kit
from termgames.engine.modes import Mode
from termgames.engine.options import FlagChoice as FlagChoice
from termgames.engine.options import Number as Number
from termgames.engine.options import Switch as Switch
from termgames.engine.options import Values as Values
from termgames.engine.spec import GameSpec, Tool
from termgames.games.mastermind.keys import KEYS
from termgames.games.mastermind.options import ALL, COLORS, OPTIONS, PEGS, REPEATS, STRATEGY
from termgames.i18n import N_


def _kit() -> Kit[Any, Any]:
    from termgames.games.mastermind.kit import KIT

    return KIT


SPEC = GameSpec(
    name="mastermind",
    title=N_("Mastermind"),
    tagline=N_("Crack the secret row of coloured pegs."),
    help=(
        N_(
            "Find the secret row of pegs. Each guess earns a black key peg for every right colour "
            "in the right place, and a white one for every right colour in the wrong place. "
            "The order of the key pegs tells nothing."
        ),
        N_("Fewer guesses score more. Afterwards, a review shows what each guess had left open."),
    ),
    keys=KEYS,
    kit=_kit,
    real_time=lambda options: False,
    modes=(
        Mode(N_("Solo"), N_("Crack the secret row of coloured pegs."), {"opponent": "solo"}),
        Mode(
            N_("Two players"),
            N_("One sets the secret, and the other guesses."),
            {"opponent": "two-player"},
        ),
        Mode(
            N_("You answer"),
            N_("Think of a secret, and answer the computer."),
            {"opponent": "computer"},
        ),
    ),
    options=OPTIONS,
    ranked=lambda options: options["opponent"] == "solo",
    tally_label=N_("Guesses to solve"),
    has_line_mode=True,
    tools=(
        Tool(
            "solve",
            N_("let the solver break a code, or every code"),
            N_("SECRET"),
            N_("a code, such as 1234"),
            shared=(PEGS, COLORS, REPEATS),
            flags=(ALL, STRATEGY),
        ),
    ),
)
