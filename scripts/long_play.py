"""Print how many MiB the app grows by in an hour of Snake, on the tests' fake clock."""

import os
import tempfile

from scripts.probe import memory_mib
from tests.driver import Driver
from tests.helpers import way_to_food

MINUTE = 60_000


def play_until(app, ms):
    while app.terminal.time < ms:
        app.press("enter" if app.run.over else way_to_food(app.game)).advance(app.game.step_ms)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        app = Driver(home, "snake")
        play_until(app, 5 * MINUTE)
        warmed_up = memory_mib(os.getpid())
        play_until(app, 65 * MINUTE)
        print(memory_mib(os.getpid()) - warmed_up)
