"""Mastermind's options, and the puzzles of its course."""

from termgames.engine.levels import Chapter, entry_option
from termgames.engine.options import Choice, Number, Options, SeatOptions, Switch
from termgames.i18n import N_

# The chapters of the course. Each has six puzzles, which are known by their numbers.
_IDEAS = (
    (N_("First deductions"), N_("No black peg means that every peg is in a wrong hole.")),
    (N_("Crossing out"), N_("Take one row at a time, and mark what it rules out with M.")),
    (N_("Two rows together"), N_("Compare two rows: what changed, and what did the answer do?")),
    (N_("Repeats"), N_("A colour may come twice, and each peg earns one key peg at most.")),
    (N_("Suppose"), N_("Suppose that a peg is right, and follow it through three rows.")),
)
CHAPTERS = tuple(
    Chapter(title, idea, [str(6 * row + column + 1) for column in range(6)])
    for row, (title, idea) in enumerate(_IDEAS)
)
TITLES = {number: chapter.title for chapter in CHAPTERS for number in chapter.levels}


# The puzzles of the course, in order. Records depend on them, so they never change.
# Each has its colours, whether they may repeat, its secret, and the guesses of its given rows.
PUZZLES = (
    (2, True, "212", "121"),
    (3, False, "231", "312 123"),
    (4, False, "421", "142 234"),
    (4, False, "243", "134 342"),
    (5, False, "341", "524 435 153"),
    (5, False, "512", "243 425 254"),
    (4, False, "1432", "2431 3412 2134 4213"),
    (5, False, "4153", "4531 2415 5241"),
    (6, False, "5123", "4136 5213 2561"),
    (6, False, "2145", "1625 4621 2415"),
    (6, False, "1234", "2465 1653 5316 4163"),
    (6, False, "4261", "4256 5124 2354 3642"),
    (5, False, "254", "514 342 521"),
    (5, False, "4235", "5213 4521 4532"),
    (5, False, "2315", "2541 5423 1345"),
    (6, False, "3614", "1345 5263 5163 2154"),
    (6, False, "1463", "3512 5416 1642 3526"),
    (6, False, "1563", "6235 3264 5146 4625"),
    (4, True, "344", "421 211 343"),
    (4, True, "1412", "3313 4224 4342"),
    (4, True, "4222", "3121 3112 2231 1241"),
    (5, True, "4255", "2212 5123 5523 3254"),
    (6, True, "6625", "2412 1646 3316 3423"),
    (6, True, "4266", "3322 2145 3444 2243"),
    (6, True, "6556", "2135 6154 2623"),
    (6, False, "4653", "5432 2365 5624"),
    (6, True, "5262", "1563 2346 2321 5653"),
    (6, False, "41356", "32416 25146 45213 21435 21463"),
    (6, False, "52436", "13546 61235 23561 42165 25413"),
    (7, False, "41623", "36254 25173 47236 67421 37641"),
)


MAX_ATTEMPTS = 99
POINTS_PER_ATTEMPT = 10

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
        "strategy",
        N_("Strategy"),
        N_("most-parts: the most groups; knuth: the smallest worst group; optimal: perfect play"),
        "most-parts",
        {"most-parts": N_("Most groups"), "knuth": "Knuth", "optimal": N_("Perfect")},
    )


STRATEGY = _strategy().cosmetic().only_for(N_("it is for when the computer guesses"))


class MastermindOptions(Options):
    shuffle = SHUFFLE  # A shuffle gives the same problem in other colours and holes.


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
