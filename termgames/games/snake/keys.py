"""Snake's keys."""

from termgames.engine.keys import ARROWS, Command, command
from termgames.i18n import N_

STEER = Command(ARROWS, N_("steer"), N_("steer; two quick turns are both taken"))
INSPECT = command(
    "inspect", N_("inspector"), N_("inspector: the head's x and y, and the body as digits"), "i",
    scope="snake",
)  # fmt: skip
KEYS = STEER, INSPECT
