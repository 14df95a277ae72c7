"""Snake: a real-time snake whose whole body is one integer."""

from typing import Any

from termgames.engine.kit import Kit
from termgames.engine.levels import LevelFormat as LevelFormat
from termgames.engine.levels import LevelOption as LevelOption
from termgames.engine.modes import Course, Mode, Twist
from termgames.engine.options import Choice as Choice
from termgames.engine.options import Number as Number
from termgames.engine.options import Size as Size
from termgames.engine.options import Switch as Switch
from termgames.engine.options import Values
from termgames.engine.spec import GameSpec, Tool
from termgames.games.snake.keys import KEYS
from termgames.games.snake.options import LEVEL, OPTIONS, PUZZLE, VERSUS, is_puzzle
from termgames.games.snake.puzzle.chapters import CHAPTERS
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
            "Stages: each bite leaves a trail of blocks behind your tail, and every 10 bites bring "
            "new walls. Reach the food by a shortest way to raise your multiplier. The small dot "
            "is where the next food will be, and the golden fruit does not wait."
        ),
        N_(
            "Puzzles: one arrow is one step. Eat every fruit, and cover every ring with your body "
            "or with the block that each bite leaves behind your tail. Par earns three stars."
        ),
        N_("Classic: each food makes the snake longer. Fill the board to win."),
        N_("Versus: the last snake alive wins a heat, and three heats the match."),
        N_("Practice: a move that would crash is refused, and nothing is stored."),
    ),
    keys=KEYS,
    kit=_kit,
    real_time=lambda options: not is_puzzle(options),
    modes=(
        Mode(N_("Stages"), N_("You never grow, but the board closes in."), {"mode": "fixed"}),
        Mode(
            N_("Puzzles"),
            N_("No clock: eat every fruit and cover every ring."),
            {"mode": "puzzle"},
            Course(PUZZLE, CHAPTERS, flag=LEVEL.name),
        ),
        Mode(
            N_("Classic"),
            N_("Grow with every bite, until you fill the board."),
            {"mode": "classic"},
        ),
        Mode(
            N_("Versus"), N_("Outlast a friend on this keyboard, or the computer."), VERSUS.choices
        ),
        Mode(
            N_("Practice"),
            N_("No crashes, and the snake shown as three numbers."),
            {"mode": "practice"},
        ),
    ),
    rules_version=lambda options: 2 if options["mode"] == "fixed" else 1,
    tally_label=N_("Stage reached"),
    has_ghosts=True,
    tools=[
        Tool(
            "solve",
            N_("find the fewest steps that solve a puzzle"),
            N_("NAME|FILE"),
            N_("which puzzle"),
        )
    ],
    daily=(
        Twist(N_("stages")),
        Twist(N_("a new puzzle"), {"mode": "puzzle", "puzzle": "random-{seed}"}),
        Twist(N_("classic, on a small field"), {"mode": "classic", "size": "20x14", "length": 4}),
        Twist(N_("stages, among the pillars"), {"level": "pillars"}),
        Twist(N_("stages, with open edges"), {"wrap": True}),
        Twist(N_("a new puzzle"), {"mode": "puzzle", "puzzle": "random-{seed}"}),
        Twist(N_("a long, fast snake"), {"length": 20, "speed": 7}),
    ),
    versus=VERSUS,
    options=OPTIONS,
    ranked=_counts,
    winnable=lambda options: False,  # filling the board is too rare to count
    stored=_counts,
    has_line_mode=True,
)
