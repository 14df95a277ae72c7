"""A slip of the hand costs nothing."""

import pytest

from harness.helpers import feed, solve
from termgames.games.mastermind.codes import spell


def test_a_running_round_comes_back_with_a_countdown(play):
    app = play("snake").press("up").advance(9 * 140 + 70).press("p", "p")
    assert "Get ready: 3" in app.screen
    assert app.game.snake.y == 0
    assert "Get ready: 1" in app.advance(1400).screen
    assert not app.simulation.over
    assert app.advance(200).simulation.over


@pytest.mark.parametrize("away", [["p", "p"], ["?", "esc", "esc"]])
def test_a_steering_key_ends_the_countdown_and_is_obeyed(play, away):
    app = play("snake").press("up").advance(9 * 140 + 70).press(*away).advance(300)
    assert "Get ready" not in app.press("right").screen
    assert app.advance(80).game.heading == "right"
    assert not app.simulation.over


def test_restarting_asks_when_something_is_at_stake(play):
    app = play("snake")
    before = feed(app.simulation, 2)
    assert "Restart?" in app.press("r", "r").screen
    assert app.press("enter").simulation is before
    assert "Get ready" in app.screen
    assert app.press("p", "r").choose("Yes").simulation is not before
    assert "Restart?" in play("daily", "berg").press("enter", "r").screen
    assert "Restart?" in play("mastermind").press(*"1234", "enter", "r").screen


@pytest.mark.parametrize(("game", "keys"), [("snake", ["up"]), ("berg", ["enter", "enter", "up"])])
def test_a_race_or_a_round_with_nothing_at_stake_restarts_at_once(play, game, keys):
    app = play(game).press(*keys).advance(200)
    app.game.score = int(game == "berg")
    assert not app.press("r").simulation.begun


@pytest.mark.parametrize("key", ["enter", "esc", "r"])
def test_a_key_meant_for_the_round_does_not_dismiss_its_result(play, key):
    app = solve(play("mastermind"), misses=1)
    assert "Solved" in app.advance(500).press(key).screen
    for _repeat in range(60):
        assert "Solved" in app.advance(30).press(key).screen
    app.advance(300).press(key)
    assert not app.running or "Solved" not in app.screen


def test_a_double_enter_skips_no_question_and_answers_no_guess(play):
    assert (
        "how many attempts"
        in play("mastermind", "--two-player").press(*"1234", "enter", "enter").screen
    )
    assert len(play("mastermind", "--computer").press(*"12", "enter", "enter").game.turns) == 1


def test_a_guess_is_not_spent_twice(play):
    app = play("mastermind", "--seed", "1").press(*"1234", *[" ", "left"] * 4, *["enter"] * 5)
    assert len(app.game.turns) == 1
    assert "that was guess 1 already" in app.words
    assert app.simulation.act("guess 1234"), "the rules go on allowing it, for old records"


def test_a_first_arrow_into_a_wall_is_refused(play):
    app = play("snake", "--level", "castle", "--mode", "classic").press("up").advance(999)
    assert "blocked" in app.screen
    assert not app.simulation.begun


def test_a_held_key_discards_nothing(play):
    play("snake").press("up", "q")
    app = play().choose("Continue").press(*"ddddd", "enter")
    assert len(app.session.rounds.unfinished()) == 1


@pytest.mark.parametrize("key", "цЦςصㅈไ")
def test_letters_work_by_position_on_other_layouts(play, key):
    assert play("snake").press(key).advance(140).game.heading == "up"


def test_a_french_top_row_types_pegs_and_lists_take_the_steering_keys(play):
    assert "► Corre Berg" in play().press(*"jsjk").screen
    assert spell(play("mastermind").press(*"&é\"'", "enter").game.turns[0].guess) == "1234"
