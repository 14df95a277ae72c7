"""The closest pair of coins, by divide and conquer, in O(n log n)."""

from collections.abc import Collection, Sequence
from itertools import combinations

from termgames.engine.grid import Cell

# Points are (row, column) in here, so that comparing tuples breaks ties in reading order.
Point = tuple[int, int]
Pair = tuple[int, Point, Point]  # The squared distance comes first.


def closest_pair(cells: Collection[Cell]) -> tuple[Cell, ...]:
    """The two nearest cells, in reading order; fewer if there are not two."""
    if len(cells) < 2:
        return tuple(cells)
    (_distance, first, second), _by_row = _search([(y, x) for x, y in sorted(cells)])
    return first[::-1], second[::-1]


def _search(by_column: Sequence[Point]) -> tuple[Pair, list[Point]]:
    """The best pair, and the points sorted by row for the caller to merge."""
    if len(by_column) <= 3:
        by_row = sorted(by_column)
        return min(_pair(a, b) for a, b in combinations(by_row, 2)), by_row
    half = len(by_column) // 2
    left_best, left = _search(by_column[:half])
    right_best, right = _search(by_column[half:])
    best = min(left_best, right_best)
    by_row = sorted(left + right)  # These are two sorted runs, which Python merges in linear time.
    # An equally close pair may come earlier in reading order, so the bounds are inclusive.
    strip = [point for point in by_row if (point[1] - by_column[half][1]) ** 2 <= best[0]]
    for index, upper in enumerate(strip):
        for below in range(index + 1, len(strip)):
            if (strip[below][0] - upper[0]) ** 2 > best[0]:
                break
            best = min(best, _pair(upper, strip[below]))
    return best, by_row


def _pair(first: Point, second: Point) -> Pair:
    return (first[0] - second[0]) ** 2 + (first[1] - second[1]) ** 2, first, second
