"""Mastermind's keys."""

from termgames.engine import keys
from termgames.engine.keys import Binding, Command, command
from termgames.i18n import N_

_LABELS = (
    N_("peg 1"), N_("peg 2"), N_("peg 3"), N_("peg 4"), N_("peg 5"),
    N_("peg 6"), N_("peg 7"), N_("peg 8"), N_("peg 9"), N_("peg 0"),
)  # fmt: skip
# A French keyboard gives digits only with Shift; the second keys are what it gives without.
_PEGS = zip("1234567890", "&é\"'(-è_çà", _LABELS, strict=True)

TYPE = Command(
    tuple(
        Binding(digit, label, (digit, french), scope="mastermind") for digit, french, label in _PEGS
    ),
    "",
    N_("type a peg"),
)
PICK = Command(keys.ARROWS, N_("pegs"), N_("pick a hole, and its colour; or click them"))
SUBMIT = Command(keys.CONFIRM.bindings, N_("guess"), N_("submit the row"))
BACKSPACE = Command(keys.ERASE.bindings, "", N_("take out the last peg"))
CLEAR = command("clear", N_("empty the hole"), N_("empty the hole"), "delete", scope="mastermind")
HOLD = command("hold", N_("hold"), N_("hold a peg for the next guess"), " ", scope="mastermind")
HINT = command(
    "hint",
    N_("hint"),
    N_("a deduction, then a guess; the round is then not ranked"),
    "t",
    scope="mastermind",
)
MARK = command(
    "mark", N_("mark"), N_("pencil that colour out of its hole, or in"), "m", scope="mastermind"
)
COPY = command(
    "copy-row", N_("copy"), N_("copy the last row; again, the one before"), "c", scope="mastermind"
)
KEYS = PICK, TYPE, SUBMIT, BACKSPACE, HOLD, MARK, COPY, HINT, CLEAR, keys.PAGE
