"""The colours, blocks and frames that each kind of terminal is sent."""

import re

import pytest

from harness.helpers import BEGIN_UPDATE, DOWN, END_UPDATE, RIGHT
from termgames.drawing.pixels import _BLOCKS
from termgames.store.settings import PALETTE
from termgames.text import COARSE_BLOCKS


def has_256_colours(terminal):
    return bool(re.search(rb"\x1b\[[34]8;5;\d+m", terminal.wait_for("q leave").output))


def cells_of(terminal):
    return [cell for row in terminal.emulator.buffer.values() for cell in row.values()]


@pytest.mark.parametrize(
    ("env", "expected"),
    [
        ({"TERM": "xterm"}, True),
        ({"TERM": "putty"}, True),
        ({"TERM": "screen", "TMUX": "/tmp/tmux,1,0"}, True),
        ({"TERM": "screen"}, False),
        ({"TERM": "linux"}, False),
    ],
    ids=str,
)
def test_a_terminal_gets_the_colours_that_it_has_whatever_its_name_promises(spawn, env, expected):
    assert has_256_colours(spawn("berg", env=env)) == expected


@pytest.mark.parametrize(
    ("term", "choice"), [("xterm-256color", "8"), ("screen", "256"), ("linux", "256")]
)
def test_a_setting_chooses_the_colours(play, spawn, term, choice):
    app = play().choose("Settings").select("Colours")
    while app.session.setting(PALETTE) != choice:
        app.press("right")
    assert has_256_colours(spawn("berg", env={"TERM": term})) == (choice == "256")


@pytest.mark.parametrize("game", ["mastermind", "berg"])
def test_pale_text_has_a_dark_background_with_eight_colours(spawn, game):
    cells = cells_of(spawn(game, env={"TERM": "linux"}).wait_for("q leave").wait_idle())
    pale = [cell for cell in cells if cell.fg in ("brown", "cyan") and cell.data.isalnum()]
    assert pale
    assert not [cell for cell in pale if cell.bg == "default" and not cell.reverse]


def test_no_bar_is_both_bold_and_reversed_as_putty_shows_that_grey_on_bright(spawn):
    cells = cells_of(spawn("daily", "snake", env={"TERM": "xterm"}).wait_for("q leave"))
    assert not [cell for cell in cells if cell.bold and cell.reverse]


def test_a_large_frame_is_a_synchronized_update_and_a_step_is_not(spawn):
    menu = spawn(answers=False).wait_for("q quit").send(DOWN).wait_for("► Mastermind")
    assert menu.output.count(BEGIN_UPDATE) == menu.output.count(END_UPDATE) >= 2
    snake = spawn("snake", "--wrap", "--inspect", "--seed", "1", answers=False)
    before = snake.wait_for("q leave").output.count(BEGIN_UPDATE)
    assert snake.send(RIGHT).wait_for("x=12").output.count(BEGIN_UPDATE) == before


def test_a_console_is_sent_no_synchronized_update(spawn):
    assert BEGIN_UPDATE not in spawn(env={"TERM": "linux"}).wait_for("q quit").output


def test_the_old_console_of_windows_gets_only_whole_and_half_blocks():
    assert set("".join(_BLOCKS).translate(COARSE_BLOCKS)) <= set(" ▀▄▌▐█")


def test_a_round_that_has_not_begun_is_not_paused_by_news_of_the_window(play):
    app = play("snake").resize(80, 24)
    assert "Paused" not in app.screen
    assert "Paused" in app.press("up").resize(80, 24).screen
