"""A fixed stretch of each game on the fake clock, for budgets that need no real one.

`python -m harness.stretch GAME` draws it on the real terminal, between two BEL characters.
"""

import os
import sys
from collections import Counter
from pathlib import Path

import termgames
from harness.driver import Driver

CIRCLE = ["down", "left", "up", "right"]
# Each has its keys, and the milliseconds from one to the next.
STRETCHES = {
    "snake": (CIRCLE * 4, 560),
    "berg": (["enter", "enter", "down", *["right"] * 9, *["up"] * 9], 250),
    "mastermind": ([*"1234", "enter", *"2345", "enter", *"3456", "enter"], 300),
}


def start(home, game):
    return Driver(home, game, "--seed", "1", motion="steps")


def play(app, game):
    keys, pause = STRETCHES[game]
    for key in keys:
        app.press(key).advance(pause)
    assert not app.simulation.over


def calls_by_module(app, game):
    """The calls of the package's named functions. Pythons differ in the others."""
    root = str(Path(termgames.__file__).parent)
    calls = Counter()

    def count(frame, event, _argument):
        code = frame.f_code
        if event == "call" and code.co_filename.startswith(root) and code.co_name[0] != "<":
            calls[code.co_filename] += 1

    sys.setprofile(count)
    play(app, game)
    sys.setprofile(None)
    return {Path(path).relative_to(root).as_posix(): count for path, count in sorted(calls.items())}


if __name__ == "__main__":
    import json

    from termgames.terminal.display import Display

    game, report = sys.argv[1:]
    app = start(os.environ["TERMGAMES_HOME"], game)
    display = Display()
    app.terminal.show = lambda canvas, moment: display.show(canvas)
    app.draw()
    os.write(1, b"\a")
    Path(report).write_text(json.dumps(calls_by_module(app, game)))
    os.write(1, b"\a")
