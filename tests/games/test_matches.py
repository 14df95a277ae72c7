"""Matches on one terminal."""

import json
import random
import re
from itertools import combinations

import pytest

from harness.helpers import new_run, secret_of
from harness.players import rivals
from termgames.engine.driver import Driver
from termgames.engine.grid import DIRECTIONS, beside, manhattan
from termgames.engine.playback import Playback
from termgames.files import Library
from termgames.games import GAMES, berg, mastermind, snake
from termgames.games.berg import versus as berg_versus
from termgames.games.berg.race import STEP_MS
from termgames.games.mastermind import duel as rules
from termgames.games.mastermind.codes import spell
from termgames.games.snake import versus as snake_versus
from termgames.games.snake.versus import SeatSnake
from termgames.session.keymap import Keymap

EVERY_GAME = pytest.mark.parametrize(
    "spec", [s for s in GAMES if s.versus], ids=lambda spec: spec.name
)


def started(spec, seats=2, seed=1):
    run = new_run(spec, seed, **spec.choice_of(spec.versus), rivals=seats - 1)
    run.act("start")
    run.advance(3000)
    return run


@pytest.mark.parametrize("seed", range(25))
def test_the_order_of_the_seats_never_changes_a_snake_step(seed):
    dice = random.Random(seed)
    order = dice.sample(range(4), 4)
    one = started(snake.SPEC, 4, seed)
    other = started(snake.SPEC, 4, seed)
    other.game.snakes = [other.game.snakes[seat] for seat in order]
    for run in one, other:
        run.game.people = range(4)
    for seat in range(4):
        one.seat_rival(seat, "easy")
    drivers = one.rivals
    one.rivals = {}

    def picture(game, seats):
        snakes = [
            (game.snakes[s].body.snake, game.snakes[s].crashed_at, game.snakes[s].eaten)
            for s in seats
        ]
        return snakes, game.blocks, game.food, [game.wins[s] for s in seats]

    while one.game.phase == "running":
        for place, seat in enumerate(order):
            turn = drivers[seat].choose(0) or ""
            assert one.act(turn, seat) == other.act(turn, place)
        for run in one, other:
            run.advance(run.wake_at)
        assert picture(one.game, order) == picture(other.game, range(4))


@pytest.mark.parametrize("gap", [1, 2], ids=["swap", "meet"])
@pytest.mark.parametrize(("eaten", "winners"), [(0, []), (1, [1])])
def test_heads_that_meet_or_swap_both_die_and_food_breaks_the_tie(gap, eaten, winners):
    run = started(snake.SPEC)
    game = run.game
    game.snakes = [
        SeatSnake(game.field, (10, 1), "right"),
        SeatSnake(game.field, (10 + gap, 1), "left"),
    ]
    game.snakes[1].eaten = eaten
    run.advance(run.wake_at)
    assert game.alive == []
    assert game.heat_winners == winners
    assert game.phase == "verdict"


def test_the_walls_close_in_with_a_warning_on_a_heat_that_drags():
    run = started(snake.SPEC)
    run.game.steps = snake_versus.CLOSING_FROM - 1
    run.advance(run.wake_at)
    assert len(run.game.rising) == 2 * 28 + 2 * 16
    assert run.game.walls == set()
    run.game.steps += snake_versus.CLOSING_WARNING - 1
    run.advance(run.wake_at)
    assert len(run.game.walls) == 2 * 28 + 2 * 16
    assert run.game.rising == set()


def test_runners_who_reach_a_coin_together_both_get_it():
    run = started(berg.SPEC)
    game = run.game
    here = game.runners[1].cell = game.runners[0].cell
    way = next(filter(game.runners[0].is_open, DIRECTIONS))
    game.coins.add(beside(here, way))
    for seat, delay in (0, 10), (1, 100):
        run.advance(run.now + delay)
        run.act(way, seat)
    run.advance(3000 + STEP_MS)
    assert game.coins_of == [1, 1]


def test_bill_chases_the_leader_and_holds_them_for_three_seconds():
    run = started(berg.SPEC)
    game = run.game
    game.runners[0].cell = game.bill.cell[::-1]
    game.coins_of[1] = 5
    while not game.held_until[1]:
        run.advance(run.wake_at)
    held = game.runners[1].cell
    run.act(next(filter(game.runners[1].is_open, DIRECTIONS)), 1)
    run.advance(run.now + berg_versus.HELD_MS - 1)
    assert game.runners[1].cell == held
    run.advance(run.now + STEP_MS + 1)
    assert game.runners[1].cell != held


def test_a_duel_answers_both_rows_together_and_the_quicker_crack_wins():
    run = started(mastermind.SPEC)
    game = run.game
    crack = f"guess {spell(run.game.secret)}"
    assert run.act(crack, 1)
    assert not run.act(crack, 1)
    assert game.turns == [[], []]
    run.advance(run.now + 1)
    run.act(crack, 0)
    assert game.wins == [0, 1]


def test_a_row_that_is_late_is_lost():
    run = started(mastermind.SPEC)
    run.act(f"guess {spell(run.game.secret)[::-1]}", 1)
    run.advance(run.now + rules.ROW_MS)
    assert run.game.row == 1
    assert list(map(len, run.game.turns)) == [0, 1]


@pytest.mark.parametrize("is_first", [True, False])
def test_only_the_duellist_whose_row_is_in_first_sees_the_rivals(play, is_first):
    def screen(rivals_guess):
        app = play("mastermind", "--rivals", "1", "--seed", "2").press("enter").advance(3000)
        app.simulation.rivals.clear()
        turns = [
            lambda: app.simulation.act(f"guess {rivals_guess}", 1),
            lambda: app.press(*"1234", "enter"),
        ]
        for take in reversed(turns) if is_first else turns:
            take()
            app.advance(1000)
        return app.screen

    assert secret_of(2) == "6512"
    assert (screen("6521") != screen("5612")) == is_first
    assert screen("6521") != screen("1234")


@EVERY_GAME
def test_a_match_is_first_to_three_and_its_record_needs_no_rival(spec):
    run = rivals.play(spec, ["hard", "easy"], 1)
    assert run.game.results()[0] == ("win", 3)
    assert run.game.results()[1].outcome == "loss"
    assert Playback(run.record(), {spec.name: spec}).flaw() == ""


@EVERY_GAME
def test_a_match_is_saved_resumed_replayed_and_offers_a_rematch(play, cli, scores, spec):
    play(spec.name, "--rivals", "1", "--skill", "hard").press("enter").advance(5000).press("q")
    app = play("resume").press("p")
    app.simulation.advance(3_600_000)
    assert "You lose" in app.press("n").words
    assert cli("replay", "--verify")[0] == 0
    assert scores() == []
    assert app.advance(999).press("enter").game.wins == [0, 0]


def test_arrows_steer_the_first_player_and_wasd_the_second(play):
    app = play("snake", "--players", "2").press("enter", "up", "s")
    assert [list(each.turns) for each in app.game.snakes] == [["up"], ["down"]]
    app.session.change_keymap(Keymap({"second-up": ["e"]}))
    app = play("snake", "--players", "2").press("enter", "e")
    assert [list(each.turns) for each in app.game.snakes] == [[], ["up"]]


@pytest.mark.parametrize(
    "argv",
    [
        "mastermind --players 2",
        "mastermind --rivals 2",
        "berg --players 2 --rivals 3",
        "snake --rivals 1 --mode classic",
    ],
)
def test_impossible_seats_are_refused(cli, argv):
    status, _output, errors = cli("bot", *argv.split())
    assert status == 2
    assert errors.count("\n") == 1


@EVERY_GAME
def test_a_bot_takes_the_first_seat(piped, spec):
    lines = piped(
        "bot", spec.name, "--rivals", "1", "--skill", "hard", input="\n" * 3000
    ).stdout.splitlines()
    assert len(json.loads(lines[0])["others"]) == 1
    assert json.loads(lines[-1])["outcome"] == "loss"


def test_in_a_small_window_your_runner_is_the_one_with_bergs_mark(play):
    app = play("berg", "--rivals", "3", "--seed", "1", size=(46, 19)).press("enter")
    assert "You" in app.screen
    assert app.advance(3500).screen.count("@@") == 1


def test_runners_start_far_apart_and_coins_keep_coming():
    for seed in range(10):
        game = new_run(berg.SPEC, seed, mode="versus", rivals=3).game
        assert min(manhattan(a.cell, b.cell) for a, b in combinations(game.runners, 2)) >= 5
    run = rivals.play(berg.SPEC, ["hard", "easy"], 1)
    assert sum(run.game.coins_of) > 2 * berg_versus.COINS_IN_SIGHT


def test_a_snake_that_crashes_plays_on_as_a_phantom_and_can_come_back():
    run = new_run(snake.SPEC, mode="versus", rivals=2)
    run.seat_rival(1, "hard"), run.seat_rival(2, "hard"), run.act("start")
    game = run.game
    while 0 in game.alive:
        run.advance(run.wake_at)
    phantom = game.phantoms[0]
    run.act(phantom.heading)
    for _fruit in range(2):
        game.food = {beside(phantom.head, phantom.heading)}
        assert 0 not in game.alive
        run.advance(run.wake_at)
    assert 0 in game.alive
    assert game.phantoms == {}


@pytest.mark.parametrize("spec", [snake.SPEC, berg.SPEC], ids=lambda spec: spec.name)
def test_every_built_in_level_seats_four(spec):
    option = next(each for each in spec.options if each.name == "arena")
    for level in option.choices(Library("")):
        run = new_run(spec, mode="versus", rivals=3, arena=level, heats=1)
        Driver(run, []), run.act("start"), run.advance(3400)
        assert run.game.phase == "running", level
        assert run.game.falls == 0, level


def test_at_one_pixel_a_cell_snakes_still_carry_their_numbers(play):
    app = play("snake", "--rivals", "1", "--seed", "1", size=(46, 19)).press("enter").advance(3500)
    board = "".join(row.partition("│")[0] for row in app.screen.splitlines()[2:-1])
    assert app.game.phase == "running"
    assert board.count("1") == 1
    assert board.count("2") == 1


def test_the_result_gives_every_seats_heats(play):
    app = play("snake", "--rivals", "1", "--skill", "hard", colors=0).press("enter")
    app.simulation.advance(3_600_000)
    assert f"Computer 2 wins Heats 3-{app.game.wins[0]}" in app.press("n").words


def test_a_heat_in_which_bob_has_the_most_goes_to_no_seat(play):
    app = play("berg", "--rivals", "1").press("enter")
    app.game.bob_coins = berg_versus.COINS + 1
    assert "Heat to Bob: 100 coins to" in app.advance(3000).screen
    assert app.game.wins == [0, 0]


def test_a_duel_shows_the_colours_the_clock_and_whose_row_is_in(play):
    app = play("mastermind", "--rivals", "1").press("enter").advance(5000)
    app.simulation.act("guess 1234", 1)
    assert re.search(r"5 6 .* thinking .* row is in .* Seconds 43", app.click(" 6     │").words)
    assert app.press(*"543", "enter").game.turns[0][0].guess == (5, 4, 3, 2)


@pytest.mark.parametrize("skills", [("hard", "normal"), ("normal", "easy")], ids="-".join)
def test_the_better_duellist_wins_most_matches_but_not_all(skills):
    winners = [rivals.winner(mastermind.SPEC, skills, seed)[0] for seed in range(50)]
    assert 35 <= winners.count(0) <= 47
