"""A Corre Berg bot: it runs to the nearest coin, and keeps clear of Bill."""

import json
import sys

STEPS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


def choose(state):
    rows = state["rows"]
    coins = set(map(tuple, state["coins"]))
    bill_x, bill_y = state["bill"]
    ground = ((x, y) for y, row in enumerate(rows) for x, char in enumerate(row) if char in ".~")
    free = {(x, y) for x, y in ground if abs(x - bill_x) + abs(y - bill_y) > 1}
    queue = [(state["you"][0], state["you"][1], "")]
    for x, y, first in queue:
        if (x, y) in coins and first:
            break
        for way, (dx, dy) in STEPS.items():
            if (x + dx, y + dy) in free:
                free.remove((x + dx, y + dy))
                queue.append((x + dx, y + dy, first or way))
    return first


if __name__ == "__main__":
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "state":
            print(choose(message), flush=True)
