"""What the framework relies on, for every game and mode."""

import pickle
import random

import pytest

from examples.tap import SPEC as EXAMPLE
from termgames.engine.playback import Playback
from termgames.games import GAMES

ALL_GAMES = (*GAMES, EXAMPLE)
COMMANDS = [
    *([spec.name] for spec in ALL_GAMES),
    ["snake", "--mode", "classic", "--wrap", "--size", "5x4", "--length", "2"],
    ["snake", "--mode", "practice", "--level", "downtown", "--length", "40"],
    ["snake", "--size", "60x50", "--wrap", "--inspect", "--length", "1"],
    ["mastermind", "--two-player", "--pegs", "3", "--colors", "3", "--repeats"],
    ["mastermind", "--computer"],
    ["mastermind", "--pegs", "6", "--colors", "6", "--attempts", "99"],
    ["berg", "--map", "random", "--difficulty", "easy", "--step"],
]
KEYS = [
    *["up", "down", "left", "right", "enter"] * 4,
    *"1234567890 hicmx",
    *("backspace", "delete", "tab", "pageup", "pagedown"),
]


def state(game):
    return pickle.dumps(game)


@pytest.mark.parametrize("argv", COMMANDS, ids=" ".join)
@pytest.mark.parametrize("language", ["en", "pt"])
def test_random_keys_never_raise_and_the_record_replays_the_same(play, argv, language):
    dice = random.Random(language)
    app = play(*argv, "--seed", "7", "--lang", language, games=ALL_GAMES)
    for _ in range(150):
        app.press(dice.choice(KEYS)).advance(dice.randrange(200))
        before = state(app.game)
        app.draw()
        assert state(app.game) == before
        if app.simulation.over:
            break
    app.simulation.act("resign")
    record = app.simulation.record()
    again = Playback(record, app.session.games).to_end()
    assert again.record() == record
    pictures = []
    for run in app.simulation, again:
        canvas = type(app.terminal.canvas)(80, 22, app.terminal.canvas.look)
        run.spec.kit().new_view(run.game, run.options).draw(canvas, run.now)
        pictures.append(canvas.chars)
    assert pictures[0] == pictures[1]


@pytest.mark.parametrize("argv", COMMANDS, ids=" ".join)
def test_rules_refuse_nonsense_without_changing(play, argv):
    game = play(*argv, games=ALL_GAMES).game
    before = state(game)
    for action in "", "x", "guess", "guess 9x", "answer 1", "correct 5 11", "attempts 0", "up up":
        assert game.act(action, 0) is False
    assert state(game) == before


@pytest.mark.parametrize("seed", range(6))
def test_no_key_sequence_raises_anywhere(play, seed):
    dice = random.Random(seed)
    app = play("--lang", "pt" if seed % 2 else "en")
    for _ in range(500):
        key = dice.choice([*KEYS, *"?prvtdoé漢", "esc", "esc", "q", "home", "end"])
        if key == "q" and len(app.app.stack) == 1:
            continue
        app.press(key).advance(dice.randrange(100))
        if not app.running:
            app = play()
    assert app.screen.strip()
