"""Corre Berg's keys."""

from termgames.engine.keys import ARROWS, CONFIRM, SECOND_PLAYER, Command, command
from termgames.i18n import N_

RUN = Command(ARROWS, N_("run"), N_("run; Berg keeps going until he is blocked"))
START = Command(
    CONFIRM.bindings,
    N_("start"),
    N_("start the countdown, or skip it"),
)
STOP = command("stop", N_("stop"), N_("stop"), " ", scope="berg")
PATHS = command("paths", N_("paths"), N_("show the enemies' paths"), "c", scope="berg")
GRID = command("grid", N_("grid"), N_("show a grid"), "m", scope="berg")
KEYS = RUN, SECOND_PLAYER, START, STOP, PATHS, GRID
