"""Snake: a real-time snake whose whole body is one integer."""

from typing import Any

from termgames.engine.kit import Kit
from termgames.engine.levels import LevelFormat as LevelFormat
from termgames.engine.levels import LevelOption as LevelOption
from termgames.engine.options import Choice as Choice
from termgames.engine.options import Number as Number
from termgames.engine.options import Size as Size
from termgames.engine.options import Switch as Switch
from termgames.engine.options import Values
from termgames.engine.spec import GameSpec
from termgames.games.snake.keys import KEYS
from termgames.games.snake.options import OPTIONS
from termgames.i18n import N_


def _kit() -> Kit[Any, Any]:
    from termgames.games.snake.kit import KIT

    return KIT


def _counts(options: Values) -> bool:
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
    keys=KEYS,
    kit=_kit,
    real_time=True,
    options=OPTIONS,
    ranked=_counts,
    winnable=lambda options: False,  # filling the board is too rare to count
    stored=_counts,
    has_line_mode=True,
)
