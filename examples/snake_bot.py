"""A Snake bot: it heads for the food, by any step that does not crash at once.

Try it with: python examples/snake_bot.py termgames bot snake --rounds 5
"""

import json
import subprocess
import sys
from typing import Any

STEPS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}  # These are d's 1 to 4.


def choose(state: dict[str, Any]) -> str:
    if state["time"] > 120_000:  # It may be going round in circles behind a wall.
        return "resign"
    if not state["food"]:  # The snake is shut in, with no free cell left.
        return ""
    rows = state["rows"]
    food_x, food_y = state["food"][0]
    you = state["you"]
    free = {(x, y) for y, row in enumerate(rows) for x, char in enumerate(row) if char == "."}
    x, y = you["x"], you["y"]
    ahead = {way: (x + dx, y + dy) for way, (dx, dy) in STEPS.items()}
    for digit in reversed(you["d"]):  # Walk back along the body.
        dx, dy = list(STEPS.values())[int(digit) - 1]
        x, y = x - dx, y - dy
        free.discard((x, y))
    safe = {
        way: abs(x - food_x) + abs(y - food_y) for way, (x, y) in ahead.items() if (x, y) in free
    }
    return min(safe, key=lambda way: safe[way], default="")


with subprocess.Popen(
    sys.argv[1:], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
) as game:
    for message in map(json.loads, game.stdout or ()):
        if message["type"] == "state":
            print(choose(message), file=game.stdin, flush=True)
        else:
            print("seed {seed}: {score} points".format(**message))
