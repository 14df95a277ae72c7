"""A fourth game gets everything from one registry line."""

from functools import partial

import pytest

from examples.tap import SPEC, TAP
from termgames.cli.main import main
from termgames.engine.game import Game
from termgames.engine.options import Number, Options
from termgames.engine.spec import Code, GameSpec, Mode
from termgames.engine.view import View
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
    assert "Goal" in app.press("o").screen
    assert "Each hit makes him faster" in app.press("?").screen
    assert "Targets: bronze 1" in play("daily", "tap").screen


def test_it_pauses_resumes_scores_and_replays(play, capsys):
    app = hit(play("tap", "--goal", "2").press(" ")).advance(450).press("p")
    runner = app.game.runner
    assert "Paused" in app.advance(5000).screen
    app.press("q")

    app = play().choose("Continue").press("enter")
    assert "Paused" in app.screen
    assert app.game.runner == runner
    assert app.game.score == 1
    assert "You win" in hit(app.press("p")).screen
    assert "tester" in app.press("t").screen
    assert "You win" in app.press("enter").advance(20_000).screen

    assert main(["scores", "tap"], REGISTRY) == main(["replay", "--verify"], REGISTRY) == 0
    output = capsys.readouterr().out
    assert "Tap: Goal 2" in output
    assert "win, score 2" in output


class Countdown(Game):
    """The player presses once for each step, and has no clock."""

    def __init__(self, options, rng):
        self.left = options.steps

    def act(self, action, now):
        self.left = self.left - 1
        self.score = self.score + 5
        self.outcome = None if self.left else "win"
        return True


class CountdownView(View):
    def controls(self):
        return [TAP.does(lambda: "tap")]

    def draw(self, canvas, now):
        canvas.put(0, 0, f"{self.game.left} to go")
        return canvas.middle(26, 14)

    def verdict(self):
        return "Lift-off", ""


class CountdownOptions(Options):
    steps = Number("steps", "Steps", "taps", 3, 1, 9)


COUNTDOWN = Mode(
    "countdown",
    "Countdown",
    "Tap down to zero.",
    CountdownOptions,
    lambda: Code([Countdown], CountdownView),
    help="Countdown: every tap counts.",
    timed=False,
)


def test_a_second_mode_gets_everything_from_one_declaration(play, capsys, tmp_path):
    spec = GameSpec("tap", "Tap", "", [*SPEC.modes, COUNTDOWN], SPEC.keys)
    play = partial(play, games=[spec])
    app = play().press("right").select("Countdown")
    assert "Tap down to zero." in app.screen
    assert "every tap counts" in app.press("?").screen
    assert "Steps" in app.press("esc", "o").screen
    assert "3 to go" in app.choose("Play").screen

    play("tap", "--mode", "countdown", "--steps", "2").press(" ", "q")
    app = play("resume")
    assert "1 to go" in app.screen
    assert "Lift-off" in app.press(" ").screen
    assert "Countdown, Steps 2" in app.press("t").screen
    assert "Lift-off" in app.press("enter").advance(5000).screen

    replay = str(tmp_path / "replay.json")
    assert main(["replay", "--export", replay], [spec]) == 0
    assert main(["replay", replay, "--verify"], [spec]) == 0
    assert main(["tap", "--steps", "2"], [spec]) == 2
    output, errors = capsys.readouterr()
    assert "win, score 10" in output
    assert "--steps has no effect" in errors
