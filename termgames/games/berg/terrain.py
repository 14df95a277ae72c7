"""The ground: what Berg can walk on, what it costs the enemies, and how a random map is made."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache

from termgames.engine.game import Rng
from termgames.engine.grid import DIRECTIONS, Cell, around, beside, find, flood, manhattan
from termgames.engine.levels import Level

GRASS = "."
WATER = "~"
SAND = ":"
ROCK = "#"
# Each of these stands on grass.
BERG = "@"
BILL = "X"
BOB = "&"
COIN = "o"
COSTS = {GRASS: 1, WATER: 3, SAND: 10, ROCK: 15}
IMPASSABLE = 10**9  # No way across a map costs this much.

_WITHOUT_PIECES = str.maketrans(dict.fromkeys((BERG, BILL, BOB, COIN), GRASS))
_AS_BITS = str.maketrans({GRASS: "1", WATER: "1", SAND: "0", ROCK: "0"})


class Terrain:
    def __init__(self, rows: Sequence[str]) -> None:
        self._rows = rows
        self._ground = "".join(rows).translate(_WITHOUT_PIECES)
        self.width, self.height = len(rows[0]), len(rows)

    def __deepcopy__(self, memo: object) -> Terrain:
        return self  # A terrain never changes.

    @cached_property
    def costs(self) -> list[int]:
        """Each cell's cost in reading order, with a border after each row and below the last."""
        bordered = " ".join([*self.ground_rows(), " " * (self.width + 1)])
        return [COSTS.get(ground, IMPASSABLE) for ground in bordered]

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
        return list(self.find_coin_spots())

    def find_coin_spots(self, within: int = 0) -> Iterator[Cell]:
        """The same one by one, or only those within that many rows and columns of Berg."""
        x, y = self.start_of(BERG)
        pitch = self.width + 1
        distance = within or max(self.width, self.height)
        columns = range(self.width)[max(0, x - distance) : x + distance + 1]
        for row in range(self.height)[max(0, y - distance) : y + distance + 1]:
            marks = self._rows[row]
            reached = self._reached[row * pitch : (row + 1) * pitch]
            yield from [(n, row) for n in columns if marks[n] == GRASS and reached[n] == "1"]

    def can_reach(self, cell: Cell) -> bool:
        return self._reached[self._bit_of(cell)] == "1"

    def within(self, steps: int, start: Cell, cells: Iterable[Cell]) -> list[Cell]:
        """Those of the cells that Berg can get to from `start` in that many steps."""
        if not (near := [cell for cell in cells if manhattan(start, cell) <= steps]):
            return []
        reached = self._spread(start, steps)
        return [cell for cell in near if reached >> self._bit_of(cell) & 1]

    @cached_property
    def _reached(self) -> str:
        """A digit for each cell, 1 where Berg can get to it, and a 0 after each row."""
        reached = self._spread(self.start_of(BERG), steps=self.width * self.height)
        return f"{reached:0{(self.width + 1) * self.height}b}"[::-1]

    @cached_property
    def _walkable_bits(self) -> int:
        return int("0".join(self.ground_rows()).translate(_AS_BITS)[::-1], 2)

    def _bit_of(self, cell: Cell) -> int:
        return cell[1] * (self.width + 1) + cell[0]

    def _spread(self, start: Cell, steps: int) -> int:
        """The cells that Berg can get to in that many steps, as the bits of one integer.

        All cells then take a step at once, which suits a large map.
        """
        pitch = self.width + 1
        reached = 1 << self._bit_of(start)
        for _step in range(steps):
            before = reached
            spread = reached | reached << 1 | reached >> 1 | reached << pitch | reached >> pitch
            reached = spread & self._walkable_bits
            if reached == before:
                break
        return reached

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


SIDE = 20
LEAST_COIN_SPOTS = 200  # Every map has grass for at least this many coins.

Ground = dict[Cell, str]
BEACH_RADIUS = 4


def terrain_of(map: Level | str, rng: Rng) -> Terrain:
    """A drawn map's terrain, or else a random one."""
    return shared_terrain(*(generate(rng) if isinstance(map, str) else map["rows"]))


def generate(rng: Rng) -> list[str]:
    while True:
        ground = {(x, y): GRASS for y in range(SIDE) for x in range(SIDE)}
        for _lake in range(rng.between(2, 3)):
            _add_lake(ground, rng)
        for _ridge in range(rng.between(4, 6)):
            _add_ridge(ground, rng)
        if _add_people(ground, rng):
            return _rows(ground)


def _rows(ground: Ground) -> list[str]:
    return ["".join(ground[x, y] for x in range(SIDE)) for y in range(SIDE)]


def _inland(rng: Rng) -> Cell:
    return rng.between(2, SIDE - 3), rng.between(2, SIDE - 3)


def _add_lake(ground: Ground, rng: Rng) -> None:
    centre = _inland(rng)
    size = rng.between(14, 30)
    lake: list[Cell] = []
    shore = [centre]  # A cell is listed once per wet neighbour, so bays fill first.
    while len(lake) < size:
        cell = rng.choice(shore)
        lake.append(cell)
        ground[cell] = WATER
        shore = [c for c in (*shore, *around(cell)) if c in ground and c not in lake]
    beach = rng.choice(shore)
    for cell in shore:
        if manhattan(cell, beach) <= BEACH_RADIUS and ground[cell] == GRASS:
            ground[cell] = SAND


def _add_ridge(ground: Ground, rng: Rng) -> None:
    cell = _inland(rng)
    heading = rng.choice(list(DIRECTIONS))
    drift = rng.choice(("up", "down") if heading in ("left", "right") else ("left", "right"))
    for _step in range(rng.between(6, 11)):
        if ground.get(cell) not in (GRASS, ROCK):
            return
        ground[cell] = ROCK
        cell = beside(cell, drift if rng.below(4) == 0 else heading)


def _add_people(ground: Ground, rng: Rng) -> bool:
    """Place Berg, Bill and Bob, and fill what Berg cannot reach with sand.

    Returns False if too little grass is left.
    """
    berg = rng.choice([cell for cell in ground if ground[cell] == GRASS])
    reachable = Terrain(_rows(ground)).reachable(berg)
    for cell in ground:
        if cell not in reachable and ground[cell] != ROCK:
            ground[cell] = SAND
    grass = [cell for cell in ground if ground[cell] == GRASS]
    if len(grass) < LEAST_COIN_SPOTS + 3:
        return False
    grass.sort(key=lambda cell: manhattan(cell, berg))
    quarter = len(grass) // 4
    ground[berg] = BERG
    ground[rng.choice(grass[2 * quarter : 3 * quarter])] = BOB
    ground[rng.choice(grass[3 * quarter :])] = BILL
    return True
