"""The default race: its waves, its score, what it shows, and that thinking pays in it."""

from random import Random

import pytest

from harness.helpers import berg_run, new_run
from harness.players import berg_race
from termgames.engine.game import Rng
from termgames.engine.grid import DIRECTIONS
from termgames.games import berg
from termgames.games.berg import waves
from termgames.games.berg.race import STEP_MS
from termgames.games.berg.terrain import Terrain, generate

COINS = 79
# Release 4.0.0 dealt these for the seed 7.
OLD_COINS = [
    (0, 6), (1, 9), (3, 1), (5, 1), (6, 11), (11, 0), (11, 2), (13, 13), (18, 0), (18, 10), (19, 6),
]  # fmt: skip


def events(run, seed):
    """Steer at random, and yield the game after each coin."""
    dice = Random(seed)
    while not run.over:
        before = run.game.pickup
        run.act(dice.choice(list(DIRECTIONS)))
        run.advance(run.wake_at)
        if run.game.pickup is not before:
            yield run.game


@pytest.mark.parametrize("seed", range(4))
def test_coins_keep_coming_and_bob_never_slows_down(seed):
    run = berg_run(seed=seed, map="random", difficulty="easy")
    step_ms = run.game.bob_ms
    for game in events(run, seed):
        if not game.outcome:
            assert game.berg_coins + game.bob_coins + game.coins_left == COINS
            assert len(game.coins) > waves.STRAGGLERS or game.coins_left == len(game.coins)
            assert game.coins <= set(game.terrain.coin_spots)
            assert game.bob_ms <= step_ms
            step_ms = game.bob_ms
    assert run.game.berg_coins + run.game.bob_coins == COINS


def test_a_win_scores_what_its_coins_add_up_to():
    run = berg_race.race("Planner", seed=1, difficulty="easy")
    again = new_run(berg.SPEC, 1, difficulty="easy")
    pickups = {}
    for action in run.record().actions():
        while again.wake_at is not None and again.wake_at <= action.ms:
            again.advance(again.wake_at)
            pickups[again.game.pickup] = None
        again.advance(action.ms)
        again.act(action.text)
        pickups[again.game.pickup] = None
    while not again.over:
        again.advance(again.wake_at)
        pickups[again.game.pickup] = None
    expected = 200
    streak = 0
    for pickup in filter(None, pickups):
        streak = 0 if pickup.by == "bob" else min(5, streak + pickup.was_blue)
        if pickup.by == "berg":
            expected += 20 * streak if pickup.was_blue else 10
    assert run.game.outcome == "win"
    assert run.game.score == expected


@pytest.mark.parametrize("rows", [["@.X&"], ["@...", "..X&"]])
def test_a_tiny_map_still_ends(rows):
    run = berg_run(*rows, difficulty="easy")
    run.advance(600_000)
    assert run.over


def test_a_map_with_coins_of_its_own_has_no_waves():
    assert berg_run("@o.o.o" + "." * 30 + "X&").game.coins_left == 3


def test_eleven_coins_in_the_meadow_are_the_race_that_they_always_were():
    game = berg_run(seed=7, map="meadow", coins=11).game
    assert sorted(game.coins) == OLD_COINS
    assert game.pace == (290, 255)


def test_the_flag_takes_waves_or_a_number(play, cli):
    assert play("berg", "--coins", "waves").game.coins_left == COINS
    assert "waves, or a whole number from 1" in cli("berg", "--coins", "0")[2]


def test_thinking_pays_in_a_race_of_half_a_minute_or_more():
    greedy, planner = (
        [berg_race.race(player, seed) for seed in range(6)] for player in ("Greedy", "Planner")
    )
    assert sum(run.game.outcome == "win" for run in planner) >= 5
    assert sum(run.game.outcome == "win" for run in greedy) <= 4
    assert sum(run.game.score for run in planner) > 1.3 * sum(run.game.score for run in greedy)
    assert 30_000 <= sorted(run.now for run in greedy + planner)[6] <= 60_000


@pytest.mark.parametrize("seed", range(5))
def test_the_cells_within_some_steps_are_those_that_a_search_finds(seed):
    terrain = Terrain(generate(Rng(seed)))
    steps = terrain.within_reach
    cells = [(x, y) for y in range(terrain.height) for x in range(terrain.width)]
    for most in 0, 1, 7, 30:
        found = terrain.within(most, terrain.start_of("@"), cells)
        assert set(found) == {cell for cell, count in steps.items() if count <= most}


@pytest.mark.parametrize("bobs_cells", range(1, 9))
def test_a_coin_is_in_reach_exactly_when_running_gets_it(bobs_cells):
    run = berg_run("@" + "." * 7 + "o" + "." * bobs_cells + "&" + "." * 40 + "X")
    run.act("right")
    was_in_reach = bool(run.game.blue_in_reach)
    run.advance(9000)
    assert was_in_reach == (run.game.outcome == "win")


def test_the_screen_marks_the_coin_and_cheers_a_spoiled_pair(play):
    app = play("berg", "--seed", "1").press("enter", "enter")
    game = app.game
    x, y = game.berg.cell
    game.coins = {(x + 2, y), (x + 3, y), (19, 0), (0, 0), (19, 19)}
    game._aim_bob()
    assert app.draw().screen.count("▐!▌") >= 2
    app.press("right").advance(6 * STEP_MS)
    assert "Spoiled, 2 in a row!" in app.screen
    assert "▲" in app.words


def test_bills_last_steps_show_before_a_catch_which_ends_the_race_at_once(play):
    app = play("berg", "--seed", "1", "--ascii", "--difficulty", "hard").press("enter", "enter")
    while len(app.game.bill.route) != 4:
        app.advance(50)
    assert app.screen.count("*") >= 3
    while not app.game.caught_for_good:
        app.advance(10)
    assert "Bill caught you" in app.text
