"""What the framework relies on, for every game and mode."""

import random
import subprocess
import sys
from collections import deque

import pytest

from examples.tap import SPEC as EXAMPLE
from harness.players import rivals
from termgames.drawing.canvas import paint
from termgames.engine.playback import Playback
from termgames.games import GAMES

ALL_GAMES = (*GAMES, EXAMPLE)
COMMANDS = [
    *([spec.name] for spec in ALL_GAMES),
    ["snake", "--mode", "classic", "--wrap", "--size", "5x4", "--length", "2"],
    ["snake", "--mode", "practice", "--level", "downtown", "--length", "40"],
    ["snake", "--size", "60x50", "--wrap", "--inspect", "--length", "1"],
    ["mastermind", "--two-player", "--pegs", "3", "--colors", "3", "--repeats"],
    ["snake", "--mode", "puzzle", "--level", "two-doors"],
    ["berg", "--mode", "tour"],
    ["mastermind", "--computer"],
    ["mastermind", "--puzzle"],
    ["mastermind", "--rivals", "1"],
    ["snake", "--players", "2", "--rivals", "2"],
    ["berg", "--rivals", "3"],
    ["mastermind", "--ladder"],
    ["mastermind", "--pegs", "6", "--colors", "6", "--attempts", "99"],
    ["berg", "--map", "random", "--difficulty", "easy", "--step"],
]
KEYS = [
    *["up", "down", "left", "right", "enter"] * 4,
    *"1234567890 hticmxuy",
    *("backspace", "delete", "tab", "pageup", "pagedown"),
]


def state(thing):
    """Everything in it, as plain values. Pickles would differ with what is shared inside."""
    if isinstance(thing, random.Random):
        return hash(thing.getstate()[1])
    if isinstance(thing, dict):
        return {key: state(value) for key, value in thing.items() if key != "_exits"}
    if isinstance(thing, list | tuple | deque):
        return [state(each) for each in thing]
    if isinstance(thing, set):
        return frozenset(thing)
    return state(vars(thing)) if hasattr(thing, "__dict__") else thing


@pytest.mark.parametrize("argv", COMMANDS, ids=" ".join)
def test_random_keys_never_raise_and_the_record_replays_the_same(play, argv):
    dice = random.Random(" ".join(argv))
    language = dice.choice(["en", "pt"])
    app = play(*argv, "--seed", "7", "--lang", language, games=ALL_GAMES)
    for _ in range(100):
        app.press(dice.choice(KEYS)).advance(dice.randrange(200))
        if app.simulation.over:
            break
    app.simulation.act("resign")
    record = app.simulation.record()
    playback = Playback(record, app.session.games)
    assert playback.flaw() == ""
    again = playback.simulation
    assert again.record() == record
    pictures = []
    for run in app.simulation, again:
        canvas = type(app.terminal.canvas)(80, 22, app.terminal.canvas.look)
        run.mode.code.view(run.game, run.options).draw(canvas, run.now)
        pictures.append(paint(canvas.strokes, 22, 80))
    assert pictures[0] == pictures[1]


@pytest.mark.parametrize("argv", COMMANDS, ids=" ".join)
def test_a_view_never_changes_its_game(play, argv):
    """The twin gets the same actions at the same times, and no view ever sees it."""
    dice = random.Random(1)
    app = play(*argv, games=ALL_GAMES)
    for _ in range(40):
        if not app.simulation.over:
            app.press(dice.choice(KEYS)).advance(dice.randrange(200))
            twin = Playback(app.simulation.record(), app.session.games).to_end()
            assert state(app.game) == state(twin.game)


@pytest.mark.parametrize("spec", ALL_GAMES, ids=lambda spec: spec.name)
def test_each_version_of_a_modes_rules_has_its_code(spec):
    assert [len(mode.code.rules) for mode in spec.modes] == [m.rules_version for m in spec.modes]


def test_declaring_the_modes_loads_none_of_their_code():
    script = "import sys, termgames.games; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    parts = {name.rpartition(".")[2] for name in loaded if name.startswith("termgames.games.")}
    declarations = {"modes", "options", "option", "keys", "chapters", "puzzle"}
    assert parts <= declarations | {"trial", "course"} | {spec.name for spec in GAMES}
    assert not {"termgames.engine.view", "termgames.engine.game"} & set(loaded)


@pytest.mark.parametrize("spec", [s for s in GAMES if s.versus], ids=lambda spec: spec.name)
def test_a_bot_sees_itself_first_from_either_seat(spec):
    run = rivals.play(spec, ["hard", "easy"], seed=1)
    first, second = (run.mode.code.bot(run.game, seat).state() for seat in (0, 1))
    assert first["wins"] == second["wins"][::-1] == run.game.wins
    own = "you" if "you" in first else "turns"
    assert first[own] != second[own]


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
    assert app.screen.splitlines()[-1].strip()
