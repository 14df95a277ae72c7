"""Mastermind's options."""

from termgames.engine.course import entry_option
from termgames.engine.options import Choice, Number, Options, Switch
from termgames.engine.seating import SeatOptions
from termgames.games.mastermind.course.chapters import TITLES
from termgames.i18n import N_

MAX_ATTEMPTS = 99

PEGS = Number("pegs", N_("Pegs"), N_("how many pegs the secret has"), 4, 3, 6)
COLORS = Number("colors", N_("Colours"), N_("how many colours there are"), 6, 2, 10)
REPEATS = Switch("repeats", N_("Repeats"), N_("the secret may repeat a colour"))
ATTEMPTS = Number("attempts", N_("Attempts"), N_("how many guesses you get"), 10, 1, MAX_ATTEMPTS)
STRICT = Switch("strict", N_("Strict"), N_("refuse a guess that the answers so far rule out"))
EVIL = Switch("evil", N_("Evil"), N_("the secret dodges your guesses for as long as it can"))
ENTRY = entry_option(TITLES)
SHUFFLE = Number("shuffle", "", "", 0, 0, 2**32).cosmetic().hidden().personal()


def _strategy() -> Choice:
    return Choice(
        "strategy", N_("Strategy"),
        N_("most-parts: the most groups; knuth: the smallest worst group; optimal: perfect play"),
        "most-parts", {"most-parts": N_("Most groups"), "knuth": "Knuth", "optimal": N_("Perfect")},
    )  # fmt: skip


STRATEGY = _strategy().cosmetic().only_for(N_("it is for when the computer guesses"))


class MastermindOptions(Options):
    shuffle = SHUFFLE  # This gives the same problem in other colours and holes.


class BoardOptions(MastermindOptions):
    pegs = PEGS
    colors = COLORS
    attempts = ATTEMPTS
    repeats = REPEATS


class SoloOptions(BoardOptions):
    strict = STRICT
    evil = EVIL


class AnsweringOptions(BoardOptions):
    strategy = STRATEGY


class CourseOptions(MastermindOptions):
    entry = ENTRY


class DuelOptions(MastermindOptions, SeatOptions):
    pegs = PEGS
    colors = COLORS
    repeats = REPEATS


class SolveOptions(Options):
    pegs = PEGS
    colors = COLORS
    repeats = REPEATS
    all = Switch("all", "", N_("play every secret, and count"))
    strategy = _strategy()
    explain = Switch("explain", "", N_("show how many secrets remain after each guess"))


ShapeOptions = BoardOptions | DuelOptions | SolveOptions
