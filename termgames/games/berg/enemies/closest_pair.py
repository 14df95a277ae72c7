"""The closest pair of coins, by divide and conquer, in O(n log n)."""

from collections.abc import Collection, Sequence
from itertools import combinations
from typing import Literal, NamedTuple

from termgames.engine.grid import Cell

# Points are (row, column) in here, so that comparing tuples breaks ties in reading order.
Point = tuple[int, int]
Pair = tuple[int, Point, Point]  # The squared distance comes first.


class Step(NamedTuple):
    """One step of the search, on some of the points."""

    kind: Literal["split", "few", "halves", "strip"]
    points: Sequence[Point]  # These are in the order of their columns.
    pairs: tuple[Pair, ...] = ()  # These are the best so far: one for each half, or one in all.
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
    half, comparisons = len(by_column) // 2, 0
    left_best, left = _search(by_column[:half], trace)
    right_best, right = _search(by_column[half:], trace)
    best = min(left_best, right_best)
    by_row = sorted(left + right)  # These are two sorted runs, which Python merges in linear time.
    # An equally close pair may come earlier in reading order, so the bounds are inclusive.
    strip = [point for point in by_row if (point[1] - by_column[half][1]) ** 2 <= best[0]]
    for index, upper in enumerate(strip):
        for below in range(index + 1, len(strip)):
            if (strip[below][0] - upper[0]) ** 2 > best[0]:
                break
            best, comparisons = min(best, _pair(upper, strip[below])), comparisons + 1
    if trace is not None:
        trace.append(Step("halves", by_column, (left_best, right_best)))
        trace.append(Step("strip", by_column, (best,), strip, comparisons))
    return best, by_row


def _pair(first: Point, second: Point) -> Pair:
    return (first[0] - second[0]) ** 2 + (first[1] - second[1]) ** 2, first, second
