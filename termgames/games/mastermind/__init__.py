"""Mastermind: find a secret row of coloured pegs."""

from termgames.games.mastermind.limits import MAX_ATTEMPTS
from termgames.i18n import N_
from termgames.later import later
from termgames.options import FlagChoice, Number, Switch
from termgames.spec import GameSpec, Tool

PEGS = Number("pegs", N_("Pegs"), N_("how many pegs the secret has"), 4, 3, 6)
COLORS = Number("colors", N_("Colours"), N_("how many colours there are"), 6, 2, 10)
REPEATS = Switch("repeats", N_("Repeats"), N_("the secret may repeat a colour"))
ATTEMPTS = Number("attempts", N_("Attempts"), N_("how many guesses you get"), 10, 1, MAX_ATTEMPTS)
OPPONENT = FlagChoice(
    "opponent", N_("Mode"), N_("who sets the secret, and who guesses it"), "solo",
    {"solo": N_("Solo"), "two-player": N_("Two players"), "computer": N_("Computer guesses")},
    flags={
        "two-player": N_("one player sets the secret, and the other guesses"),
        "computer": N_("you think of a secret, and the computer guesses"),
    },
)  # fmt: skip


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
    keys=(
        ("←→ ↑↓", N_("pick a hole, and its colour; or click them")),
        ("1-9 0 Backspace", N_("type a peg, or take one out")),
        ("Enter", N_("submit the row")),
        (N_("Space"), N_("hold a peg for the next guess")),
        ("h", N_("a hint, which marks the score as assisted")),
        ("PgUp PgDn", N_("scroll a long board")),
    ),
    rules=later(f"{__name__}.rules:new_game"),
    view=later(f"{__name__}.view:new_view"),
    real_time=False,
    options=(OPPONENT, PEGS, COLORS, ATTEMPTS, REPEATS),
    check=later(f"{__name__}.codes:shape_of"),
    ranked=lambda options: options["opponent"] == "solo",
    tally_label=N_("Guesses to solve"),
    poster=later(f"{__name__}.pegs:poster"),
    line_mode=later(f"{__name__}.plain:play"),
    tools=(
        Tool(
            "solve",
            N_("let the solver break a code, or every code"),
            (PEGS, COLORS, REPEATS),
            later(f"{__name__}.solve_command:add_arguments"),
            later(f"{__name__}.solve_command:run"),
        ),
    ),
)
