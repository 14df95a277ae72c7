"""Random maps: lakes with a beach, and ridges of rock."""

from termgames.engine.grid import DIRECTIONS, Cell, around, beside, manhattan
from termgames.engine.levels import Level
from termgames.engine.rng import Rng
from termgames.games.berg.terrain import (
    BERG,
    BILL,
    BOB,
    GRASS,
    ROCK,
    SAND,
    WATER,
    Terrain,
    shared_terrain,
)

SIDE = 20
MAX_COINS = 200  # Every map has grass for at least this many coins.

Ground = dict[Cell, str]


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
    centre, size = _inland(rng), rng.between(14, 30)
    lake: list[Cell] = []
    shore = [centre]  # A cell is listed once per wet neighbour, so bays fill first.
    while len(lake) < size:
        lake.append(cell := rng.choice(shore))
        ground[cell] = WATER
        shore = [c for c in (*shore, *around(cell)) if c in ground and c not in lake]
    beach = rng.choice(shore)
    for cell in shore:
        if manhattan(cell, beach) <= 4 and ground[cell] == GRASS:
            ground[cell] = SAND


def _add_ridge(ground: Ground, rng: Rng) -> None:
    cell, heading = _inland(rng), rng.choice(list(DIRECTIONS))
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
    if len(grass) < MAX_COINS + 3:
        return False
    grass.sort(key=lambda cell: manhattan(cell, berg))
    quarter = len(grass) // 4
    ground[berg] = BERG
    ground[rng.choice(grass[2 * quarter : 3 * quarter])] = BOB
    ground[rng.choice(grass[3 * quarter :])] = BILL
    return True
