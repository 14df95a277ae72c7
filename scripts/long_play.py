"""Print how many MiB the app grows by in an hour of Snake, on the tests' fake clock.

The argument is the minutes after which the player lets a round end.
"""

import os
import tempfile

from harness.driver import Driver
from harness.helpers import way_to_food
from scripts.probe import memory_mib
from scripts.scale import parser_for, size

MINUTE = 60_000


def play_until(app, ms, round_ms):
    while app.terminal.time < ms:
        if app.simulation.over:
            app.press("enter")
        elif app.simulation.now < round_ms:
            app.press(way_to_food(app.game))
        app.advance(app.game.step_ms)


if __name__ == "__main__":
    parser = parser_for(__doc__)
    parser.add_argument("minutes", type=int)
    round_ms = parser.parse_args().minutes * MINUTE
    with tempfile.TemporaryDirectory() as home:
        app = Driver(home, "snake")
        play_until(app, size(1, 0.1) * MINUTE, round_ms=0)  # A first result loads its own code.
        play_until(app, size(5, 0.1) * MINUTE, round_ms)
        warmed_up = memory_mib(os.getpid())
        play_until(app, size(65, 0.2) * MINUTE, round_ms)
        print(memory_mib(os.getpid()) - warmed_up)
