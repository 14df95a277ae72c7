"""Mastermind's options."""

from typing import Literal, NamedTuple

from termgames.engine.options import Choice, FlagChoice, Number, Switch
from termgames.engine.seating import Skill, Versus
from termgames.i18n import N_

MAX_ATTEMPTS = 99

PEGS = Number("pegs", N_("Pegs"), N_("how many pegs the secret has"), 4, 3, 6)
COLORS = Number("colors", N_("Colours"), N_("how many colours there are"), 6, 2, 10)
REPEATS = Switch("repeats", N_("Repeats"), N_("the secret may repeat a colour"))
ATTEMPTS = Number("attempts", N_("Attempts"), N_("how many guesses you get"), 10, 1, MAX_ATTEMPTS)
OPPONENT = FlagChoice(
    "opponent", N_("Mode"), N_("who sets the secret, and who guesses it"), "solo",
    {"solo": N_("Solo"), "puzzle": N_("Puzzle"), "ladder": N_("Ladder"), "versus": N_("Versus"),
     "two-player": N_("Two players"), "computer": N_("You answer")},
    flags={
        "puzzle": N_("some rows are answered, and only one secret fits them"),
        "ladder": N_("climb ever larger boards, on one purse of guesses"),
        "two-player": N_("one player sets the secret, and the other guesses"),
        "computer": N_("you think of a secret, and the computer guesses"),
    },
)  # fmt: skip
VERSUS = Versus({"opponent": "versus"}, most_seats=2, shares_keyboard=False)
ATTEMPTS.unless(VERSUS.is_on, N_("a match has its own"))
SHUFFLE = Number("shuffle", "", "", 0, 0, 2**32).cosmetic().hidden()


def _strategy() -> Choice:
    return Choice(
        "strategy", N_("Strategy"),
        N_("most-parts: the most groups; knuth: the smallest worst group; optimal: perfect play"),
        "most-parts", {"most-parts": N_("Most groups"), "knuth": "Knuth", "optimal": N_("Perfect")},
    )  # fmt: skip


OPTIONS = (
    OPPONENT,
    *(
        option.unless(lambda options: options["opponent"] == "ladder", N_("each rung has its own"))
        for option in (PEGS, COLORS, ATTEMPTS, REPEATS)
    ),
    _strategy().cosmetic().unless(
        lambda options: options["opponent"] != "computer", N_("it is for when the computer guesses")
    ),
    *VERSUS.options(),
    SHUFFLE,
)  # fmt: skip
SOLVE_FLAGS = (
    Switch("all", "", N_("play every secret, and count")),
    _strategy(),
    Switch("explain", "", N_("show how many secrets remain after each guess")),
)


class MastermindOptions(NamedTuple):
    opponent: Literal["solo", "puzzle", "ladder", "versus", "two-player", "computer"]
    pegs: int
    colors: int
    attempts: int
    repeats: bool
    strategy: str
    players: int
    rivals: int
    skill: Skill
    names: list[str]
    shuffle: int  # gives the same problem in other colours and places
