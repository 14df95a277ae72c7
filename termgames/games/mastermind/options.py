"""Mastermind's options."""

from typing import Literal, NamedTuple

from termgames.engine.options import Choice, FlagChoice, Number, Switch
from termgames.i18n import N_

MAX_ATTEMPTS = 99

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
OPTIONS = OPPONENT, PEGS, COLORS, ATTEMPTS, REPEATS

ALL = Switch("all", "", N_("play every secret, and count"))
STRATEGY = Choice(
    "strategy", "", N_("most-parts: the most groups; knuth: the smallest worst group"),
    "most-parts", {"most-parts": "", "knuth": ""},
)  # fmt: skip


class MastermindOptions(NamedTuple):
    opponent: Literal["solo", "two-player", "computer"]
    pegs: int
    colors: int
    attempts: int
    repeats: bool
