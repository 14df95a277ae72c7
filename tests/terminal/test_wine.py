"""Each game through real windows-curses, with a Windows Python under Wine."""

import os
import re
from functools import partial

import pytest

from harness.helpers import DOWN, ENTER, ROOT, UP, secret_of

PYTHON = os.environ.get("WINDOWS_PYTHON")
pytestmark = pytest.mark.skipif(not PYTHON, reason="set WINDOWS_PYTHON to a python.exe")


@pytest.fixture
def windows(spawn, home):
    env = {"PYTHONPATH": f"Z:{ROOT}", "TERMGAMES_HOME": f"Z:{home}", "WINEDEBUG": "-all"}

    def start(*argv, program=("-m", "termgames")):
        return spawn(*argv, command=["wine", PYTHON, *program], env=env)

    return start


def test_snake_from_the_menu_and_its_score_opens_on_linux(windows, scores):
    terminal = windows().wait_for("► Snake").send(DOWN).wait_for("► Mastermind")
    terminal.send(UP + ENTER).wait_for("Press an arrow").send(UP).wait_for("Game over")
    assert terminal.send("qq").wait_exit() == 0
    assert len(scores()) == 1


def test_mastermind_is_saved_by_ctrl_c_and_resumed(windows):
    terminal = windows("mastermind", "--seed", "1", "--lang", "pt").wait_for("Descubra")
    assert terminal.send("125\x7f34\r").wait_for("Tentativas 9").send("\x03").wait_exit() == 130
    terminal = (
        windows("resume").wait_for("Attempts left 9").send(secret_of(1) + ENTER).wait_for("Solved")
    )
    assert terminal.send("q").wait_exit() == 0


def test_corre_berg_runs_in_colour_and_pauses(windows):
    terminal = windows("berg", "--seed", "1").wait_for("q leave").send(ENTER * 2).wait_for("Bob 1")
    cells = [cell for row in terminal.emulator.buffer.values() for cell in row.values()]
    assert {"red", "magenta"} <= {cell.bg for cell in cells}
    assert "cyan" in {cell.fg for cell in cells}
    assert terminal.send("p").wait_for("Paused").send("q").wait_exit() == 0


def test_a_console_that_shrinks_is_too_small_until_it_grows(windows):
    # Wine does not pass a pty's resize on, so the program gets what PDCurses would report.
    script = """if True:
        import curses, termgames.terminal.windows as windows, termgames.__main__ as entry
        translate, resize = windows.WindowsTerminal._event, curses.resize_term
        def event(terminal, key):
            if key in ("s", "l"):
                curses.resize_term = lambda *_: resize(*{"s": (12, 30), "l": (24, 80)}[key])
                return translate(terminal, curses.KEY_RESIZE)
            return translate(terminal, key)
        windows.WindowsTerminal._event = event
        entry.run()
    """
    terminal = windows("snake", program=["-c", script]).wait_for("q leave")
    terminal.send("s").wait_for("too small").send("l").wait_for("Press an arrow")
    assert terminal.send("q").wait_exit() == 0


@pytest.mark.parametrize("host_is_windows", [True, False])
def test_a_match_over_tcp_between_windows_and_linux(windows, spawn, tmp_path, host_is_windows):
    linux = partial(spawn, env={"TERMGAMES_HOME": str(tmp_path / "linux"), "LOGNAME": "tux"})
    opens, joins = (windows, linux) if host_is_windows else (linux, windows)
    host = opens("match", "snake", "--listen", "127.0.0.1:0").wait_for("q leave")
    friend = joins("join", re.search(r"termgames join (\w+)", host.screen)[1]).wait_for("q leave")
    for terminal in host, friend:
        terminal.wait_for("Press Enter when").send(ENTER)
    friend.wait_for("Heat 1").send("q").wait_for("forfeit").send(DOWN + ENTER).wait_for(
        "Corre Berg"
    )
    host.wait_for("You win").wait_for("rematch").send("q").wait_for("Corre Berg")
    assert [terminal.send("q").wait_exit() for terminal in (host, friend)] == [0, 0]
