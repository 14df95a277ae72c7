"""The enemies' routes, by A*."""

from heapq import heappop, heappush
from math import inf
from typing import NamedTuple

from termgames.engine.grid import Cell
from termgames.games.berg.terrain import Terrain


class Expansion(NamedTuple):
    """One turn of the search: the cell that it closed, and the cells whose cost that lowered."""

    cell: Cell
    reached: dict[Cell, tuple[int, int]]  # Each has its cost so far, and its estimate of the rest.


def cheapest_path(
    terrain: Terrain, start: Cell, goal: Cell, trace: list[Expansion] | None = None,
    is_guided: bool = True,
) -> list[Cell]:  # fmt: skip
    """The cells to enter, in order, on the cheapest path.

    The estimate is the Manhattan distance, which is never too high, as every cell costs at least 1.
    If it is not guided, there is no estimate, which makes this Dijkstra's algorithm.
    """
    width, height, costs = terrain.width, terrain.height, terrain.costs
    goal_x, goal_y = goal
    # Cells are numbered in reading order here, which halves the time on a large map.
    first, last = start[1] * width + start[0], goal_y * width + goal_x
    spent, came_from = [inf] * len(costs), {}
    spent[first] = 0
    # An entry is the estimated total cost, the estimate of the rest, and the cell.
    frontier = [(0, 0, first)]
    while (entry := heappop(frontier))[2] != last:
        total, rest, here = entry
        if (so_far := total - rest) > spent[here]:
            continue  # A cheaper way here has been followed already.
        y, x = divmod(here, width)
        if trace is not None:
            trace.append(Expansion((x, y), {}))
        for next_x, next_y in (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1):
            if 0 <= next_x < width and 0 <= next_y < height:
                there = next_y * width + next_x
                if (cost := so_far + costs[there]) < spent[there]:
                    spent[there], came_from[there] = cost, here
                    estimate = abs(next_x - goal_x) + abs(next_y - goal_y) if is_guided else 0
                    heappush(frontier, (cost + estimate, estimate, there))
                    if trace:
                        trace[-1].reached[next_x, next_y] = cost, estimate
    path = []
    while last != first:
        path.append((last % width, last // width))
        last = came_from[last]
    return path[::-1]
