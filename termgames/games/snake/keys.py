"""Snake's keys."""

from termgames.engine.keys import ARROWS, RESTART, SECOND_PLAYER, Command, command
from termgames.i18n import N_

STEER = Command(ARROWS, N_("steer"), N_("steer; two quick turns are both taken"))
INSPECT = command(
    "inspect",
    N_("inspector"),
    N_("inspector: the snake as three numbers"),
    "i",
    scope="snake",
)
STEP = Command(ARROWS, N_("step"))
UNDO = command("undo", N_("undo"), N_("take a step back"), "u", scope="snake")
REDO = command("redo", N_("redo"), N_("take that step again"), "y", scope="snake")
START_OVER = Command(RESTART.bindings, N_("restart"))
HINT = command(
    "puzzle-hint",
    N_("hint"),
    N_("the next step; the puzzle then earns one star"),
    "t",
    scope="snake",
)
KEYS = STEER, SECOND_PLAYER, INSPECT
