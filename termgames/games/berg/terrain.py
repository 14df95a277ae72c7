"""The ground: what Berg can walk on, and what it costs the enemies to cross."""

from collections.abc import Sequence

from termgames.engine.grid import Cell, around, find, flood
from termgames.engine.levels import Level

GRASS, WATER, SAND, ROCK = ".", "~", ":", "#"
BERG, BILL, BOB, COIN = "@", "X", "&", "o"  # Each of these stands on grass.
COSTS = {GRASS: 1, WATER: 3, SAND: 10, ROCK: 15}

_WITHOUT_PIECES = str.maketrans(dict.fromkeys((BERG, BILL, BOB, COIN), GRASS))


def has_own_coins(map: Level | str) -> bool:
    return not isinstance(map, str) and any(COIN in row for row in map["rows"])


class Terrain:
    def __init__(self, rows: Sequence[str]) -> None:
        self._rows = rows
        self._ground = "".join(rows).translate(_WITHOUT_PIECES)
        self.width, self.height = len(rows[0]), len(rows)
        self.costs = [COSTS[ground] for ground in self._ground]

    def __deepcopy__(self, memo: object) -> "Terrain":
        return self  # It never changes.

    def at(self, cell: Cell) -> str:
        return self._ground[cell[1] * self.width + cell[0]]

    def ground_rows(self) -> list[str]:
        starts = range(0, len(self._ground), self.width)
        return [self._ground[start : start + self.width] for start in starts]

    def start_of(self, piece: str) -> Cell:
        return find(self._rows, piece)[0]

    def drawn_coins(self) -> list[Cell]:
        return find(self._rows, COIN)

    def coin_spots(self) -> list[Cell]:
        """The empty grass that Berg can reach, in reading order."""
        reachable = self.reachable(self.start_of(BERG))
        return [cell for cell in find(self._rows, GRASS) if cell in reachable]

    def contains(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def walkable(self, cell: Cell) -> bool:
        return self.contains(cell) and self.at(cell) in (GRASS, WATER)

    def reachable(self, start: Cell) -> dict[Cell, int]:
        """Berg's steps from `start` to every cell that he can get to."""
        return flood(start, lambda cell: filter(self.walkable, around(cell)))
