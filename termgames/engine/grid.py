"""Cells and four-way moves, for games played on a grid."""

from collections.abc import Callable, Iterable

Cell = tuple[int, int]  # A cell is (x, y), with y growing downwards.

DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
OPPOSITE = {"left": "right", "right": "left", "up": "down", "down": "up"}


def beside(cell: Cell, direction: str) -> Cell:
    dx, dy = DIRECTIONS[direction]
    return cell[0] + dx, cell[1] + dy


def around(cell: Cell) -> tuple[Cell, ...]:
    x, y = cell
    return (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)


def manhattan(a: Cell, b: Cell) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def find(rows: Iterable[str], chars: str) -> list[Cell]:
    """Every cell that holds one of the characters, in reading order."""
    return [(x, y) for y, row in enumerate(rows) for x, char in enumerate(row) if char in chars]


def flood(start: Cell, exits: Callable[[Cell], Iterable[Cell]]) -> dict[Cell, int]:
    """The steps from `start` to every cell that it can reach, nearest first."""
    steps = {start: 0}
    queue = [start]
    for cell in queue:
        for neighbour in exits(cell):
            if neighbour not in steps:
                steps[neighbour] = steps[cell] + 1
                queue.append(neighbour)
    return steps
