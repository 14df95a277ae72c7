import re

import pytest

from harness.helpers import feed, solve
from termgames.games import GAMES
from termgames.terminal.events import Alert, Paste, Stop
from termgames.ui.reading import HelpScreen


@pytest.mark.parametrize("spec", GAMES, ids=lambda spec: spec.name)
def test_one_key_opens_a_game_and_q_comes_back(play, spec):
    app = play().select(spec.title)
    assert (spec.course[0][0] if spec.after_course else spec.modes[0]).note in app.words
    assert app.press("enter").simulation.spec is spec
    assert f"► {spec.title}" in app.press("q").screen
    assert not app.press("Q").running


def test_quitting_a_game_command_ends_the_program(play):
    assert not play("berg").press("q").running


def test_p_and_esc_pause_and_time_stands_still(play):
    app = play("snake").press("up").advance(300)
    for key in "p", "esc":
        snake = app.press(key).game.snake
        assert "Paused" in app.advance(60_000).screen
        assert app.press(key).game.snake == snake
        assert app.advance(1640).game.snake != snake


def test_help_in_a_running_round_comes_back_paused(play):
    app = play("snake").press("up", "?").advance(60_000)
    assert isinstance(app.app.stack[-1], HelpScreen)
    assert "Paused" in app.press("esc").screen


def test_a_small_window_pauses_and_names_the_size(play):
    app = play("snake").press("up").resize(39, 24).advance(60_000).press("p", "enter")
    assert "too small" in app.screen
    assert "40x16" in app.screen
    assert "--plain" in app.screen
    assert "Paused" in app.resize(80, 24).screen
    assert not app.resize(1, 1).press("q").running


@pytest.mark.parametrize("argv", [[], ["mastermind"], ["snake"], ["berg"]])
def test_waiting_screens_ask_for_no_wake_up(play, argv):
    assert play(*argv).deadline is None


def test_a_celebration_ends_by_itself(play):
    app = solve(play("mastermind", motion="auto"))
    assert app.deadline is not None
    assert app.advance(1500).deadline is None


def test_a_paste_is_ignored_in_a_round_and_typed_in_a_name(play):
    app = play("mastermind").press(Paste("1234\rq"))
    assert app.running
    assert app.game.turns == []
    app = play().choose("Settings").choose("Name").press(*["backspace"] * 6, Paste("Zoë"), "enter")
    assert app.session.name == "Zoë"


def test_restarting_a_begun_round_is_a_loss_with_a_new_seed_unless_given(play, scores):
    app = play("mastermind").press("r")
    assert scores() == []
    seeds = {app.press("t", "r").simulation.seed for _ in range(3)}
    assert len(seeds) > 1
    assert [row["outcome"] for row in scores()] == ["loss"] * 3
    assert play("snake", "--seed", "9").press("up", "r").simulation.seed == 9


def test_play_again(play):
    app = solve(play("mastermind", "--pegs", "3", "--seed", "4"))
    assert "Seed 4" in app.screen
    assert app.advance(999).press("enter").game.turns == []
    assert app.game.shape.pegs == 3


@pytest.mark.parametrize("event", [*Stop, "q", Alert.SUSPEND])
def test_every_way_out_saves(play, event):
    before = play("snake").press("up").advance(500)
    game = before.game
    before.press(event)
    after = play("resume")
    assert "Paused" in after.screen
    assert after.game.snake == game.snake


def test_the_menu_lists_modes_with_progress_and_the_last_one_is_one_enter_away(play):
    app = play().select("Corre Berg").press("right").select("Tour")
    assert "Heat after heat" in app.screen
    app.press("enter", "enter").advance(200_000).press("q")
    assert "best 0" in app.screen
    assert play().press("enter").simulation.options["mode"] == "tour"


def test_a_picker_shows_bests_and_where_ones_own_files_go(play, home):
    feed((app := play("snake", "--level", "castle")).simulation, 1)
    score = app.press("n").advance(60_000).game.score
    screen = play(size=(200, 40)).press("o").choose("Level").screen
    assert re.search(f"Castle +{score}", screen)
    assert str(home / "levels") in screen
