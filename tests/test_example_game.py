"""A fourth game gets everything from one registry line."""

from functools import partial

import pytest

from examples.tap import SPEC
from termgames.cli.main import main
from termgames.games import GAMES

REGISTRY = (*GAMES, SPEC)


@pytest.fixture
def play(play):
    return partial(play, games=REGISTRY)


def hit(app):
    while app.game.runner != app.game.target:
        app.advance(50)
    return app.press(" ")


def test_it_has_a_menu_entry_options_help_and_a_daily_round(play):
    app = play().select("Tap")
    assert "Stop the runner" in app.screen
    assert "Goal" in app.press("right").screen
    assert "Each hit makes him faster" in app.press("?").screen
    assert "Daily" in play("daily", "tap").screen


def test_it_pauses_resumes_scores_and_replays(play, capsys):
    app = hit(play("tap", "--goal", "2").press(" ")).advance(450).press("p")
    runner = app.game.runner
    assert "Paused" in app.advance(5000).screen
    app.press("q")

    app = play().choose("Continue").press("enter")
    assert "Paused" in app.screen
    assert (app.game.runner, app.game.score) == (runner, 1)
    assert "You win" in hit(app.press("p")).screen
    assert "tester" in app.press("t").screen
    assert "You win" in app.press("enter").advance(20_000).screen

    assert main(["scores", "tap"], REGISTRY) == main(["replay", "--verify"], REGISTRY) == 0
    output = capsys.readouterr().out
    assert "Tap: Goal 2" in output
    assert "win, score 2" in output
