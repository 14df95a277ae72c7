"""Snake: a real-time snake whose whole body is one integer."""

from __future__ import annotations

from typing import TYPE_CHECKING

from termgames.engine.options import Options, Values
from termgames.engine.spec import GameSpec, Tool, Twist
from termgames.files import Library
from termgames.games.snake.keys import KEYS
from termgames.games.snake.modes import MODES
from termgames.i18n import N_, _

if TYPE_CHECKING:
    from termgames.engine.prompter import Prompter


def _solve(options: Options, name: str | None, library: Library) -> None:
    from termgames.games.snake.puzzle import run

    run(name, library)


def _dialogue(prompter: Prompter) -> None:
    from termgames.games.snake.plain import play

    play(prompter)


def _puzzle_target(stars: int) -> str:
    return (_("any solution"), _("near par"), _("par"))[stars - 1]


def _puzzle(text: str, par: int) -> Twist:
    choices = {"mode": "puzzle", "puzzle": f"random-{{seed}}-{par}"}
    return Twist(text, choices, target_in_words=_puzzle_target)


def _three_minutes(text: str, choices: Values, targets: tuple[int, int, int]) -> Twist:
    return Twist(text, {**choices, "seconds": 180}, targets)


_DAILY = (
    _puzzle(N_("a gentle puzzle"), par=12),
    _three_minutes(N_("stages"), {}, (600, 4000, 9300)),
    _three_minutes(N_("stages, among the pillars"), {"level": "pillars"}, (600, 5000, 11_800)),
    _three_minutes(N_("stages, with open edges"), {"wrap": True}, (450, 1700, 2850)),
    _three_minutes(N_("a long, fast snake"), {"length": 20, "speed": 7}, (350, 4000, 9500)),
    _puzzle(N_("a hard puzzle"), par=24),
    _three_minutes(N_("stages, in the orchard"), {"level": "orchard"}, (800, 5000, 12_200)),
)
_FIRST_DAILY = (
    Twist(N_("stages"), targets=(800, 5000, 18_000)),
    Twist(N_("a new puzzle"), {"mode": "puzzle", "puzzle": "random-{seed}"}),
    Twist(
        N_("classic, on a small field"),
        {"mode": "classic", "size": "20x14", "length": 4},
        targets=(90, 120, 140),
    ),
    Twist(N_("stages, among the pillars"), {"level": "pillars"}, targets=(800, 5000, 20_000)),
    Twist(N_("stages, with open edges"), {"wrap": True}, targets=(600, 1800, 3800)),
    Twist(N_("a new puzzle"), {"mode": "puzzle", "puzzle": "random-{seed}"}),
    Twist(N_("a long, fast snake"), {"length": 20, "speed": 7}, targets=(550, 4000, 12_000)),
)

SPEC = GameSpec(
    name="snake",
    title=N_("Snake"),
    tagline=N_("You never grow, but the board closes in."),
    keys=KEYS,
    modes=MODES,
    mode_help=N_("stages: walls close in; puzzle: one step a key; classic: it grows"),
    tally_label=N_("Stage reached"),
    tools=[
        Tool(
            "solve",
            N_("find the fewest steps that solve a puzzle"),
            N_("NAME|FILE"),
            N_("which puzzle"),
            Options,
            _solve,
        )
    ],
    daily=_DAILY,
    earlier_dailies=[_FIRST_DAILY],
    dialogue=_dialogue,
)
