import itertools

import pytest

from termgames.engine.keys import ARROWS
from termgames.games import GAMES
from termgames.player.keymap import PRESETS, Keymap
from termgames.ui.commands import every_binding


def keys_screen(play):
    return play().choose("Settings").choose("Keys")


def test_a_rebound_key_works_and_shows_in_the_footer_and_the_help(play):
    keys_screen(play).choose("Pause").press("B")
    app = play("snake").press("up")
    assert ("b pause" in app.screen, "Paused" in app.press("p").screen) == (True, False)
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
    assert (app.game.heading, "x leave" in app.screen) == ("left", True)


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
    assert clashes <= set("2468hd")


@pytest.mark.parametrize(
    "stored", [5, {"up": []}, {"leave": ["enter"], "help": ["down"]}, {"up": "w", "down": [None]}]
)
def test_no_stored_keys_lock_the_player_out(play, stored):
    play().session.settings.set("keys", stored)
    assert "► Preset" in keys_screen(play).screen


def test_the_footer_follows_the_screen(play):
    app = play("mastermind", "--two-player").press(*"1234", "enter", "5", "enter")
    footer = app.screen.splitlines()[-1]
    assert ("Enter start" in footer, "hint" in footer) == (True, False)
