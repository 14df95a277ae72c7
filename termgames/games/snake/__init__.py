"""Snake: a real-time snake whose whole body is one integer."""

from __future__ import annotations

import os

from termgames.boards import BoardFormat, BoardOption
from termgames.i18n import N_
from termgames.later import later
from termgames.light import TYPE_CHECKING
from termgames.options import Choice, Number, Size, Switch
from termgames.spec import GameSpec

if TYPE_CHECKING:
    from termgames.rules import Options

MAX_LENGTH = 50_000
NO_LEVEL = "none"
LEVELS = BoardFormat(
    folder="levels",
    suffix=".nsnake",
    package=os.path.dirname(__file__),
    parse=later(f"{__name__}.nsnake:parse"),
    parse_grid=later(f"{__name__}.nsnake:parse_grid"),
    inks=later(f"{__name__}.tiles:inks"),
)

OPTIONS = (
    Choice(
        "mode", N_("Mode"),
        N_("fixed: food leaves blocks; classic: the snake grows; practice: crashes are forgiven"),
        "fixed", {"fixed": N_("Fixed"), "classic": N_("Classic"), "practice": N_("Practice")},
    ),
    BoardOption(
        "level", N_("Level"), N_("a built-in level, or a .nsnake file"), NO_LEVEL, LEVELS,
        fileless={NO_LEVEL: (N_("Open field"), N_("No walls but the outer one."))},
    ),
    Size("size", N_("Size"), N_("the open field's columns and rows"), "28x18").unless(
        lambda options: options["level"] != NO_LEVEL, by=N_("the level has its own size")
    ),
    Number("length", N_("Length"), N_("how long the snake starts"), 12, 1, MAX_LENGTH),
    Number("speed", N_("Speed"), N_("from 1, a stroll, to 9, a sprint"), 5, 1, 9),
    Switch("wrap", N_("Wrap"), N_("leave by one edge and come back by the other")),
    Switch("inspect", N_("Inspector"), N_("show the snake as its three integers")).cosmetic(),
)  # fmt: skip


def _counts(options: Options) -> bool:
    return bool(options["mode"] != "practice")


SPEC = GameSpec(
    name="snake",
    title=N_("Snake"),
    tagline=N_("You never grow, but the board closes in."),
    help=(
        N_("Steer the snake to the food, and keep clear of walls, blocks and your own body."),
        N_(
            "Fixed: the snake keeps its length, and each food drops a block where its tail was. "
            "Food eaten sooner is worth more. Every 10 foods, a faster stage clears the blocks."
        ),
        N_("Classic: each food makes the snake longer. Fill the board to win."),
        N_("Practice: a move that would crash is refused, and nothing is stored."),
    ),
    keys=(
        ("←↑↓→ wasd hjkl", N_("steer; two quick turns are both taken")),
        ("i", N_("inspector: the head's x and y, and the body as digits")),
    ),
    rules=later(f"{__name__}.rules:SnakeGame"),
    view=later(f"{__name__}.view:SnakeView"),
    real_time=True,
    options=OPTIONS,
    check=later(f"{__name__}.start:lay_out"),
    ranked=_counts,
    stored=_counts,
    poster=later(f"{__name__}.tiles:poster"),
    line_mode=later(f"{__name__}.plain:play"),
)
