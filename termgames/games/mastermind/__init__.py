"""Mastermind: find a secret row of coloured pegs."""

from typing import Any

from termgames.engine.kit import Kit
from termgames.engine.modes import Mode, Twist
from termgames.engine.options import FlagChoice as FlagChoice
from termgames.engine.options import Number as Number
from termgames.engine.options import Switch as Switch
from termgames.engine.options import Values as Values
from termgames.engine.spec import GameSpec, Tool
from termgames.games.mastermind.keys import KEYS
from termgames.games.mastermind.options import (
    COLORS,
    OPTIONS,
    PEGS,
    REPEATS,
    SHUFFLE,
    SOLVE_FLAGS,
    VERSUS,
)
from termgames.i18n import N_


def _kit() -> Kit[Any, Any]:
    from termgames.games.mastermind.kit import KIT

    return KIT


def _board(pegs: int, colors: int, repeats: bool, attempts: int) -> Values:
    return {"pegs": pegs, "colors": colors, "repeats": repeats, "attempts": attempts}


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
        N_("Fewer guesses score more. Afterwards, a coach tells your skill from your luck."),
        N_("Puzzle: exactly one secret fits the given rows. Find it on your first try."),
        N_("Ladder: ten ever larger boards, and one purse of guesses that each of them refills."),
        N_("Versus: you both guess one secret. If you crack it on one row, the quicker wins."),
    ),
    keys=KEYS,
    kit=_kit,
    real_time=VERSUS.is_on,
    modes=(
        Mode(N_("Solo"), N_("Crack the secret row of coloured pegs."), {"opponent": "solo"}),
        Mode(
            N_("Puzzle"),
            N_("No luck: only one secret fits the given rows."),
            {"opponent": "puzzle"},
        ),
        Mode(
            N_("Ladder"), N_("Ever larger boards, on one purse of guesses."), {"opponent": "ladder"}
        ),
        Mode(N_("Versus"), N_("One secret, and a rival: crack it first."), VERSUS.choices),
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
    presets={
        N_("Easy"): _board(3, 5, False, 10),
        N_("Classic"): _board(4, 6, False, 10),
        N_("Tricky"): _board(4, 6, True, 10),
        N_("Hard"): _board(5, 8, True, 12),
        N_("Expert"): _board(6, 10, True, 14),
    },
    daily=(
        Twist(N_("the classic board")),
        Twist(N_("a puzzle"), {"opponent": "puzzle"}),
        Twist(N_("colours may repeat"), {"repeats": True}),
        Twist(N_("a five-peg puzzle"), {"opponent": "puzzle", "pegs": 5, "colors": 7}),
        Twist(N_("eight colours"), {"colors": 8}),
        Twist(N_("five pegs, with repeats"), _board(5, 8, True, 12)),
        Twist(N_("the ladder"), {"opponent": "ladder"}),
    ),
    personal=SHUFFLE.name,
    versus=VERSUS,
    options=OPTIONS,
    ranked=lambda options: options["opponent"] not in ("two-player", "computer"),
    winnable=lambda options: options["opponent"] != "ladder",
    tally_label=N_("Guesses to solve"),
    has_line_mode=True,
    rounds_in_lines=True,
    tools=(
        Tool(
            "solve",
            N_("let the solver break a code, or every code"),
            N_("SECRET"),
            N_("a code, such as 1234"),
            shared=(PEGS, COLORS, REPEATS),
            flags=SOLVE_FLAGS,
        ),
    ),
)
