"""Stepping through a replay, and Corre Berg's X-ray."""

import re
from itertools import combinations
from random import Random

import pytest

from harness.helpers import solve
from termgames.engine.game import Rng
from termgames.games.berg import terrain as generator
from termgames.games.berg.enemies import cheapest_path, closest_pair
from termgames.games.berg.terrain import BERG, BILL, COSTS, Terrain
from tests.ui.test_sizes import LOOKS, at_every_size


def test_a_replay_goes_one_step_on_and_back_and_shows_the_digits(play):
    app = play("snake", "--length", "4").advance(500).press("right").advance(200).press("down")
    app.advance(5000).press("v", "i", ".")
    steps = [app.press(key).game.steps for key in ".....,,,."]
    assert steps == [1, 2, 3, 4, 5, 4, 3, 2, 3]
    assert "d=244 in 4, out 2" in app.text
    assert "go one step back, or on" in app.press("?").text


def test_a_replay_with_no_clock_steps_by_its_moves(play):
    app = play("mastermind")
    for guess in "1234", "2345":
        app.advance(900).press(*guess, "enter")
    solve(app.advance(900)).press("v")
    assert [len(app.press(key).game.turns) for key in "...,,,"] == [1, 2, 3, 2, 1, 0]


@pytest.mark.parametrize("seed", range(5))
def test_a_trace_changes_nothing_and_tells_the_truth(seed):
    terrain = Terrain(generator.generate(Rng(seed)))
    guided = []
    unguided = []
    ends = terrain.start_of(BILL), terrain.start_of(BERG)
    route = cheapest_path(terrain, *ends, guided)
    other = cheapest_path(terrain, *ends, unguided, is_guided=False)
    cost = [sum(COSTS[terrain.at(cell)] for cell in each) for each in (route, other)]
    last = next(step.reached[ends[1]] for step in reversed(guided) if ends[1] in step.reached)
    assert route == cheapest_path(terrain, *ends)
    assert cost[0] == cost[1]
    assert last == (cost[0], 0)
    assert len(guided) <= len(unguided)
    coins = Random(seed).sample(terrain.coin_spots, 30)
    steps = []
    assert closest_pair(coins, steps) == closest_pair(coins)
    for step in (step for step in steps if step.kind in ("few", "strip")):
        naive = min((a - c) ** 2 + (b - d) ** 2 for (a, b), (c, d) in combinations(step.points, 2))
        assert step.pairs[0][0] == naive


def test_the_xray_steps_through_both_algorithms_without_colour(play):
    app = play("berg", "--seed", "1", "--coins", "11", colors=0).press("x", *"." * 11)
    assert re.search(r"Expanded 12 A\* in all \d+ Dijkstra \d+ g \d+ h \d+ f \d+", app.words)
    assert app.screen.count("**") == 1 < app.press("end").screen.count("**")
    assert "Split these coins" in app.press("tab", "tab").words
    assert "Brute force 55" in app.press(" ").advance(60_000).words
    assert "Only a pair in the strip" in app.words


@pytest.mark.parametrize(
    ("keys", "is_ranked"),
    [(("x", "x", "enter", "enter"), True), (("enter", "enter", "p", "x", "x", "p"), False)],
)
def test_using_it_in_a_running_round_takes_that_round_off_the_tables(play, scores, keys, is_ranked):
    app = play("berg").press(*keys).advance(60_000)
    assert [row["ranked"] for row in scores()] == [is_ranked]
    assert "Expanded" in app.press("v", "x").screen


@LOOKS
@pytest.mark.parametrize("flags", ["", "--mode tour", "--rivals 2"])
def test_it_fits_every_window(play, flags, language, look):
    app = play("berg", *flags.split(), "--lang", language, **look).press("x", "end")
    assert at_every_size(app).__name__ == "XRayScreen"
    at_every_size(app.press("tab", "tab", "end"), [(40, 16), (160, 48)])


def test_the_xray_has_a_legend_at_80x24(play):
    assert "-- closed" in play("course", "berg", "13").press("x", "end").text
    app = play("course", "berg", "13", size=(50, 20)).press("x", "end")
    assert "-- closed ++ frontier ** the route" in app.text
