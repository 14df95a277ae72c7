"""The ground: what Berg can walk on, and what it costs the enemies to cross."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

from termgames.engine.grid import Cell, around, find, flood

GRASS, WATER, SAND, ROCK = ".", "~", ":", "#"
BERG, BILL, BOB, COIN = "@", "X", "&", "o"  # Each of these stands on grass.
COSTS = {GRASS: 1, WATER: 3, SAND: 10, ROCK: 15}

_WITHOUT_PIECES = str.maketrans(dict.fromkeys((BERG, BILL, BOB, COIN), GRASS))


class Terrain:
    def __init__(self, rows: Sequence[str]) -> None:
        self._rows = rows
        self._ground = "".join(rows).translate(_WITHOUT_PIECES)
        self.width, self.height = len(rows[0]), len(rows)
        self.costs = list(map(COSTS.__getitem__, self._ground))

    def __deepcopy__(self, memo: object) -> "Terrain":
        return self  # It never changes.

    def at(self, cell: Cell) -> str:
        return self._ground[cell[1] * self.width + cell[0]]

    def ground_rows(self) -> list[str]:
        starts = range(0, len(self._ground), self.width)
        return [self._ground[start : start + self.width] for start in starts]

    def start_of(self, piece: str) -> Cell:
        y, x = divmod("".join(self._rows).index(piece), self.width)
        return x, y

    def drawn_coins(self) -> list[Cell]:
        return find(self._rows, COIN)

    @cached_property
    def coin_spots(self) -> Sequence[Cell]:
        """The empty grass that Berg can reach, in reading order."""
        return [cell for cell in find(self._rows, GRASS) if cell in self.within_reach]

    @cached_property
    def within_reach(self) -> dict[Cell, int]:
        """Berg's steps from his start to every cell that he can get to."""
        return self.reachable(self.start_of(BERG))

    def contains(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def walkable(self, cell: Cell) -> bool:
        return self.contains(cell) and self.at(cell) in (GRASS, WATER)

    def reachable(self, start: Cell) -> dict[Cell, int]:
        """Berg's steps from `start` to every cell that he can get to."""
        is_walkable = set(find(self.ground_rows(), GRASS + WATER)).__contains__
        return flood(start, lambda cell: filter(is_walkable, around(cell)))


@lru_cache(maxsize=2)
def shared_terrain(*rows: str) -> Terrain:
    """The same terrain for the same rows, as finding what Berg can reach is slow on a large map."""
    return Terrain(rows)
