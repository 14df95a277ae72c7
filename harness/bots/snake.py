"""A Snake bot: it takes a shortest free way to the nearest food."""

import json
import sys

# In d, the digits are 1 to 4.
STEPS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


def cells_of(snake):
    cells = [(snake["x"], snake["y"])]
    for digit in reversed(snake["d"].lstrip("0")):  # Walk back along the body.
        dx, dy = list(STEPS.values())[int(digit) - 1]
        cells.append((cells[-1][0] - dx, cells[-1][1] - dy))
    return cells


def choose(state):
    rows = state["rows"]
    food = set(map(tuple, state["food"]))
    free = {(x, y) for y, row in enumerate(rows) for x, char in enumerate(row) if char == "."}
    free -= {cell for snake in (state["you"], *state["others"]) for cell in cells_of(snake)}
    queue = [(state["you"]["x"], state["you"]["y"], "")]
    for x, y, first in queue:
        if (x, y) in food:
            break
        for way, (dx, dy) in STEPS.items():
            if (x + dx, y + dy) in free:
                free.remove((x + dx, y + dy))
                queue.append((x + dx, y + dy, first or way))
    return first  # With no way to the food, this leads to the farthest cell.


if __name__ == "__main__":
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "state":
            print(choose(message), flush=True)
