"""Real terminals and a real referee."""

import os
import re
import signal
import sys
from contextlib import suppress

import pytest

from harness.driver import Driver
from harness.helpers import ENTER, LEFT
from harness.referees import referees_of, until
from termgames.rooms.shared import adverts

needs_proc = pytest.mark.skipif(sys.platform != "linux", reason="finds the referee in /proc")


def test_an_evening_over_tcp_between_two_data_folders(spawn, tmp_path, cli):
    ana = spawn("match", "snake", "--listen", "127.0.0.1:0", env={"LOGNAME": "ana"})
    invite = re.search(r"termgames join (\w+)", ana.wait_for("q leave").screen)[1]
    afar = {"LOGNAME": "bia", "TERMGAMES_HOME": str(tmp_path / "afar")}
    bia = spawn("join", invite, env=afar).wait_for("2 bia")
    ana.wait_for("2 bia").wait_until(lambda: b"termgames: bia has arrived\a\a" in ana.output)
    ana.send("\x1b[B" * 3 + LEFT).wait_for("◄ 2 ►").send(LEFT).wait_for("◄ 1 ►").watch(0.7)
    for terminal in ana, bia:
        terminal.send(ENTER)
    bia.wait_for("Heat 1").process.kill()
    ana.wait_for("The computer plays for 2")
    bia = spawn("join", invite, env=afar).wait_for("Heat 1")
    bia.send("q").wait_for("forfeit").send("\x1b[B" + ENTER).wait_for("Corre Berg")
    ana.wait_for("You win").wait_for("rematch").send("q").wait_for("Corre Berg")
    assert cli("replay", "--verify")[0] == 0


@needs_proc
def test_a_room_leaves_nothing_behind(spawn, home):
    terminal = spawn("match", "snake").wait_for("Waiting")
    assert len(referees_of(home)) == 1
    terminal.send("q").wait_for("Corre Berg")
    until(lambda: not referees_of(home))
    assert list((home / "live").iterdir()) == []


@needs_proc
def test_a_dead_referee_sends_everyone_to_the_menu(spawn, home):
    terminal = spawn("match", "snake").wait_for("Waiting").watch(0.8).send(ENTER).wait_for("Heat 1")
    [referee] = referees_of(home)
    with suppress(ProcessLookupError):
        os.kill(referee, signal.SIGKILL)
    terminal.wait_for("referee has gone").wait_for("Corre Berg")
    until(lambda: not adverts.read_all(str(home)))
    assert list((home / "live").iterdir()) == []


def test_a_long_data_folder_is_no_obstacle(tmp_path):
    app = Driver(tmp_path / ("long" * 30), "match", "snake")
    assert "Waiting" in app.screen
    app.close()
