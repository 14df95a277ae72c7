"""How the enemies think: routes by A*, and the closest pair of coins by divide and conquer."""

from collections.abc import Collection, Sequence
from heapq import heappop, heappush
from itertools import combinations
from typing import Literal, NamedTuple

from termgames.engine.grid import Cell
from termgames.games.berg.terrain import IMPASSABLE, Terrain


class Expansion(NamedTuple):
    """One turn of the search: the cell that it closed, and the cells whose cost that lowered."""

    cell: Cell
    reached: dict[Cell, tuple[int, int]]  # Each has its cost so far, and its estimate of the rest.


def cheapest_path(
    terrain: Terrain,
    start: Cell,
    goal: Cell,
    trace: list[Expansion] | None = None,
    is_guided: bool = True,
) -> list[Cell]:
    """The cells to enter, in order, on the cheapest path.

    The estimate is the Manhattan distance, which is never too high, as every cell costs at least 1.
    If it is not guided, there is no estimate, which makes this Dijkstra's algorithm.
    """
    costs = terrain.costs
    goal_x, goal_y = goal
    # Cells are numbered as `costs` has them. Its border then stops every step off the map.
    pitch = terrain.width + 1
    first = start[1] * pitch + start[0]
    last = goal_y * pitch + goal_x
    spent = [IMPASSABLE] * len(costs)
    came_from = {}
    spent[first] = 0
    # An entry is the estimated total cost, the estimate of the rest, and the cell.
    frontier = [(0, 0, first)]
    while (entry := heappop(frontier))[2] != last:
        total, rest, here = entry
        if (so_far := total - rest) > spent[here]:
            continue  # A cheaper way here has been followed already.
        if trace is not None:
            trace.append(Expansion((here % pitch, here // pitch), {}))
        for there in here - 1, here + 1, here - pitch, here + pitch:
            if (cost := so_far + costs[there]) < spent[there]:
                spent[there] = cost
                came_from[there] = here
                y, x = divmod(there, pitch)
                estimate = abs(x - goal_x) + abs(y - goal_y) if is_guided else 0
                heappush(frontier, (cost + estimate, estimate, there))
                if trace:
                    trace[-1].reached[x, y] = cost, estimate
    path = []
    while last != first:
        path.append((last % pitch, last // pitch))
        last = came_from[last]
    return path[::-1]


# Points are (row, column) in here, so that comparing tuples breaks ties in reading order.
Point = tuple[int, int]
Pair = tuple[int, Point, Point]  # The squared distance comes first.


class Step(NamedTuple):
    """One step of the search, on some of the points."""

    kind: Literal["split", "few", "halves", "strip"]
    points: Sequence[Point]  # The points are in the order of their columns.
    pairs: tuple[Pair, ...] = ()  # The best pairs so far are one for each half, or one in all.
    strip: Sequence[Point] = ()
    comparisons: int = 0


def closest_pair(cells: Collection[Cell], trace: list[Step] | None = None) -> tuple[Cell, ...]:
    """The two nearest cells, in reading order; fewer if there are not two."""
    if len(cells) < 2:
        return tuple(cells)
    (_distance, first, second), _by_row = _search([(y, x) for x, y in sorted(cells)], trace)
    return first[::-1], second[::-1]


def _search(by_column: Sequence[Point], trace: list[Step] | None) -> tuple[Pair, list[Point]]:
    """The best pair, and the points sorted by row for the caller to merge."""
    if len(by_column) <= 3:
        by_row = sorted(by_column)
        pairs = [_pair(a, b) for a, b in combinations(by_row, 2)]
        if trace is not None:
            trace.append(Step("few", by_column, (min(pairs),), comparisons=len(pairs)))
        return min(pairs), by_row
    if trace is not None:
        trace.append(Step("split", by_column))
    half = len(by_column) // 2
    comparisons = 0
    left_best, left = _search(by_column[:half], trace)
    right_best, right = _search(by_column[half:], trace)
    best = min(left_best, right_best)
    by_row = sorted(left + right)  # Python merges two sorted runs in linear time.
    # An equally close pair may come earlier in reading order, so the bounds are inclusive.
    strip = [point for point in by_row if (point[1] - by_column[half][1]) ** 2 <= best[0]]
    for index, upper in enumerate(strip):
        for below in range(index + 1, len(strip)):
            if (strip[below][0] - upper[0]) ** 2 > best[0]:
                break
            best = min(best, _pair(upper, strip[below]))
            comparisons = comparisons + 1
    if trace is not None:
        trace.append(Step("halves", by_column, (left_best, right_best)))
        trace.append(Step("strip", by_column, (best,), strip, comparisons))
    return best, by_row


def _pair(first: Point, second: Point) -> Pair:
    return (first[0] - second[0]) ** 2 + (first[1] - second[1]) ** 2, first, second
