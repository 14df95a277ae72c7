import itertools
import re

import pytest

from termgames.engine.keys import ARROWS
from termgames.games import GAMES
from termgames.session.keymap import PRESETS, Keymap, every_binding


def keys_screen(play):
    return play().choose("Settings").choose("Keys")


def test_a_rebound_key_works_and_shows_in_the_footer_and_the_help(play):
    keys_screen(play).choose("Pause").press("B")
    app = play("snake").press("up")
    assert "b pause" in app.screen
    assert "Paused" not in app.press("p").screen
    assert "Paused" in app.press("b").screen
    assert "│  b                pause" in app.press("?", "pagedown").screen


def test_a_clash_is_refused_and_a_key_of_another_game_is_not(play):
    app = keys_screen(play).choose("Inspector").press("w")
    assert "w is taken by 'up'" in app.screen
    assert "cannot be given" in app.press("enter").screen
    assert app.press("c").session.keymap.custom == {"inspect": ["c"]}


def test_the_azerty_preset(play):
    keys_screen(play).press("right")
    app = play("snake").press("z").advance(140).press("q").advance(140)
    assert app.game.heading == "left"
    assert "x leave" in app.screen


@pytest.mark.parametrize("preset", PRESETS)
def test_presets_have_no_clash_but_those_where_a_screens_own_key_wins(preset):
    keymap = Keymap(PRESETS[preset])
    clashes = {
        key
        for one, other in itertools.combinations(every_binding(GAMES), 2)
        if one.scope == other.scope or not (one.scope and other.scope)
        if not (other.scope == "versus" and one in ARROWS)  # the second player takes those over
        for key in {*keymap.keys(one)} & {*keymap.keys(other)}
    }
    assert clashes <= set("2468td")


@pytest.mark.parametrize(
    "stored", [5, {"up": []}, {"leave": ["enter"], "help": ["down"]}, {"up": "w", "down": [None]}]
)
def test_no_stored_keys_lock_the_player_out(play, stored):
    play().session.settings.set("keys", stored)
    assert "► Preset" in keys_screen(play).screen


def test_the_footer_follows_the_screen(play):
    app = play("mastermind", "--two-player").press(*"1234", "enter", "5", "enter")
    footer = app.screen.splitlines()[-1]
    assert "Enter start" in footer
    assert "hint" not in footer


@pytest.mark.parametrize(
    ("spec", "mode"), [(spec, mode) for spec in GAMES for mode in spec.modes], ids=lambda x: x.name
)
def test_no_letter_means_two_things(play, spec, mode):
    app = play()
    app.session.choose(spec, spec.choice_of(mode))
    app.select(spec.title).press("enter")
    bindings = {each for control in app.top.controls() for each in control.command.bindings}
    letters = [key for each in bindings for key in app.session.keymap.keys(each) if key.isalpha()]
    assert len(letters) == len(set(letters))


def test_h_steps_left_in_a_puzzle_unless_the_player_made_it_the_hint(play):
    assert not play("snake", "--mode", "puzzle").press("h").game.assisted
    play().session.settings.set("keys", {"puzzle-hint": ["h"]})
    assert play("snake", "--mode", "puzzle").press("h").game.assisted


def test_the_help_spells_the_steering_keys_as_people_know_them(play):
    assert "WASD hjkl" in play("snake", size=(100, 50)).press("?").screen


@pytest.mark.parametrize(
    ("keys", "name"),
    [
        (["ctrl-u", *"Bo"], "Bo"),
        ([" ", *"two", "ctrl-w", "x"], "tester x"),
        (["home", "delete", "right", "ctrl-k", "left", "x", "end", "y"], "xey"),
    ],
)
def test_a_text_box_has_the_usual_editing_keys(play, keys, name):
    assert play().choose("Settings").choose("Name").press(*keys, "enter").session.name == name


def test_a_line_modes_prompt_can_be_edited(spawn):
    terminal = spawn("mastermind", "--plain", "--seed", "1").wait_for("Guess 1")
    terminal.send("124\x1b[D3\r").wait_for("1234: ")


def test_the_wheel_is_not_sent_as_arrows_while_the_game_runs(spawn):
    terminal = spawn().wait_for("Quit")
    terminal.send("q").wait_exit()
    assert re.findall(rb"\?1007(.)", terminal.output) == [b"l", b"h"]
