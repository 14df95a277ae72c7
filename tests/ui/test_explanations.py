"""Play explains itself: tips, key moments, results, the coach and the shared grid."""

import re

from harness.helpers import feed, solve, way_to_food
from termgames.games import GAMES
from termgames.i18n import _, set_language


def eat(app, foods):
    while app.game.eaten < foods:
        app.press(way_to_food(app.game)).advance(app.game.step_ms)
    return app


def test_a_rule_is_explained_once_and_the_game_goes_on(play):
    app = eat(play("snake", "--seed", "1"), 1)
    assert "raises the multiplier" in app.screen.splitlines()[0]
    assert app.top.live
    assert "raises the multiplier" not in eat(play("snake", "--seed", "1"), 1).screen


def test_every_tip_is_one_line_in_a_small_window(play):
    for argv in "snake", "berg --mode tour", "mastermind":
        tips = play(*argv.split()).top._scene.view.tips
        for language in "pt", "en":
            set_language(language)
            assert max(len(_(tip.text)) for tip in tips) <= 40


def test_a_multiplier_that_is_lost_to_the_step_budget_says_why(play):
    app = eat(play("snake", "--seed", "1", "--wrap"), 1)
    app.game._due = app.game.steps + 3
    app.game.blocks.clear()
    assert "x2 lost: too many steps" in app.advance(5 * app.game.step_ms).screen


def test_a_crash_names_what_was_hit_on_the_board(play):
    board = play("snake").press("down").advance(3000).screen.splitlines()
    assert any("wall" in row[:58] for row in board[15:])


def test_only_a_record_is_large_and_a_result_says_what_to_aim_for(play):
    def result(foods):
        app = play("snake")
        feed(app.simulation, foods)
        return app.press("up").advance(99_000)

    record = result(3)
    poor = result(0)
    assert (
        record.words.index("New best!") < record.words.index("▄") < record.words.index("Game over")
    )
    assert "▄" not in poor.words
    assert f"Next: {record.game.score} for place 1" in poor.words


def test_a_lost_race_is_not_celebrated(play):
    app = play("berg").press("enter", "enter")
    app.game.berg_coins = 2
    app.game.score = 2
    assert "You lose" in app.advance(60_000).words
    assert "New best" not in app.words


def test_the_coach_leads_with_a_picture_and_never_scolds_the_winning_guess(play):
    app = solve(play("mastermind", "--repeats"), misses=1).press("c")
    assert "■■■" in app.screen
    assert re.search(r"\d\.\d", app.screen) is None
    assert re.search(r"\d\.\d\d", app.advance(999).press("enter").screen)
    assert "Guess 2 " not in app.words


def test_a_daily_result_keeps_its_title(play):
    app = solve(play("daily", "mastermind"), misses=2).press("y", "esc")
    assert app.advance(999).press("up").screen.split()[:2] == ["Mastermind", "Daily"]


def test_a_mode_has_one_name_and_its_old_flag_still_works(play, cli):
    for mode in "stages", "fixed":
        assert play("snake", "--mode", mode, "--speed", "7").text.startswith(
            "Snake Stages, Speed 7"
        )
    assert play("mastermind", "--you-answer").simulation.mode.name == "computer"
    assert GAMES[0].modes[0].name == "fixed"
