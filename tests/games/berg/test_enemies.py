from itertools import combinations, pairwise, product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from termgames.engine.game import Rng
from termgames.engine.grid import around, find, manhattan
from termgames.games.berg import map_file
from termgames.games.berg import terrain as generator
from termgames.games.berg.enemies import cheapest_path, closest_pair
from termgames.games.berg.terrain import Terrain

COSTS = {".": 1, "~": 3, ":": 10, "#": 15}
cells = st.tuples(st.integers(0, 6), st.integers(0, 4))


def dijkstra(rows, start):
    unsettled = {start: 0}
    settled = {}
    while unsettled:
        cell = min(unsettled, key=unsettled.get)
        settled[cell] = unsettled.pop(cell)
        for x, y in around(cell):
            if 0 <= x < 7 and 0 <= y < 5 and (x, y) not in settled:
                cost = settled[cell] + COSTS[rows[y][x]]
                unsettled[x, y] = min(cost, unsettled.get((x, y), cost))
    return settled


@settings(max_examples=200)
@given(st.lists(st.text(".~:#", min_size=7, max_size=7), min_size=5, max_size=5), cells, cells)
def test_a_star_is_as_cheap_as_dijkstra(rows, start, goal):
    path = [start, *cheapest_path(Terrain(rows), start, goal)]
    assert path[-1] == goal
    assert all(manhattan(a, b) == 1 for a, b in pairwise(path))
    assert sum(COSTS[rows[y][x]] for x, y in path[1:]) == dijkstra(rows, start)[goal]


@settings(max_examples=300)
@given(
    st.sampled_from([3, 8, 60]).flatmap(
        lambda side: st.sets(st.tuples(*[st.integers(0, side)] * 2), min_size=2, max_size=40)
    )
)
def test_the_closest_pair_matches_brute_force_ties_included(coins):
    in_reading_order = sorted(coins, key=lambda cell: cell[::-1])
    pairs = combinations(in_reading_order, 2)
    expected = min(pairs, key=lambda p: (p[0][0] - p[1][0]) ** 2 + (p[0][1] - p[1][1]) ** 2)
    assert closest_pair(coins) == expected


def test_a_last_coin_is_its_own_pair():
    assert closest_pair({(1, 2)}) == ((1, 2),)
    assert closest_pair(set()) == ()


@pytest.mark.parametrize("seed", range(25))
def test_random_maps_are_valid_reachable_and_not_noise(seed):
    rows = generator.generate(Rng(seed))
    assert map_file.parse_grid(list(enumerate(rows))) == rows == generator.generate(Rng(seed))
    assert Terrain(rows).coin_spots == find(rows, ".")
    x, y = Terrain(rows).start_of("@")
    near = [cell for cell in find(rows, ".") if max(abs(cell[0] - x), abs(cell[1] - y)) <= 3]
    assert list(Terrain(rows).find_coin_spots(within=3)) == near
    for ground in "~#":
        patch = set(find(rows, ground))
        assert sum(not patch.isdisjoint(around(cell)) for cell in patch) > 0.8 * len(patch)


@pytest.mark.parametrize("seed", range(20))
def test_what_berg_can_reach_is_what_a_plain_flood_finds(seed):
    dice = Random(seed)
    width = 3 + seed
    cells = dice.choices("..~:#", k=width * 9)
    cells[dice.randrange(len(cells))] = "@"
    terrain = Terrain(
        ["".join(cells[start : start + width]) for start in range(0, len(cells), width)]
    )
    every = product(range(width), range(9))
    assert set(filter(terrain.can_reach, every)) == set(terrain.within_reach)
