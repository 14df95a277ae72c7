"""The real sshd and the real ssh, on loopback."""

import json
import subprocess

import pytest

from tests import sshd
from tests.helpers import ENTER, UP

pytestmark = pytest.mark.skipif(bool(sshd.why_not()), reason=sshd.why_not() or "")


@pytest.fixture
def open_arcade():
    arcades = []
    yield lambda *flags: arcades.append(sshd.Arcade(*flags)) or arcades[-1]
    for arcade in arcades:
        arcade.close()


@pytest.fixture
def connect(spawn):
    def connect(arcade, name, *words, new=False):
        terminal = spawn(*words, command=arcade.ssh(name, "-tt"), answers=False)
        return terminal.wait_for("Choose a name").send(name + ENTER) if new else terminal

    return connect


def ask(arcade, name, *words, options=(), input=""):
    command = [*arcade.ssh(name, *options), *words]
    return subprocess.run(command, input=input, capture_output=True, text=True, timeout=60)


def test_two_keys_share_a_table(open_arcade, connect):
    arcade = open_arcade()
    words = "snake", "--mode", "classic", "--size", "12x2"
    for name in "first", "second":
        terminal = connect(arcade, name, *words, new=True).wait_for("Press an arrow")
        assert terminal.send(UP).wait_for("Game over").send("q").wait_exit() == 0
    rows = json.loads(ask(arcade, "first", "scores", "--json").stdout)
    assert sorted(row["player"] for row in rows) == ["first", "second"]
    assert ask(arcade, "first", "replay", "2", "--verify").stdout.startswith("Snake: loss")


def test_a_player_is_the_fingerprint_that_openssh_prints(open_arcade, connect, cli, monkeypatch):
    arcade = open_arcade()
    connect(arcade, "first", new=True).wait_for("Daily round")
    printed = subprocess.check_output(["ssh-keygen", "-lf", arcade.key("first")], text=True)
    monkeypatch.setenv("TERMGAMES_HOME", str(arcade.home))
    assert cli("arcade", "--players")[1] == f"{printed.split()[1]} first\n"


def test_a_killed_client_resumes_and_resizes_arrive(open_arcade, connect):
    arcade = open_arcade()
    terminal = connect(arcade, "first", "mastermind", "--seed", "1", new=True)
    terminal.wait_for("q leave").send("1234\r").wait_for("Attempts left 9").process.kill()
    terminal = connect(arcade, "first").wait_for("► Continue").send(ENTER).wait_for("discard")
    terminal.send(ENTER).wait_for("Attempts left 9").resize(39, 20).wait_for("too small")
    terminal.resize(90, 30).wait_for("Attempts left 9").send("\x1a?").wait_for("Help")


def test_a_guest_plays_without_a_name(open_arcade, connect):
    arcade = open_arcade()
    assert "Daily" not in connect(arcade, None).wait_for("q quit").wait_for("Guest").screen
    assert "Bem-vindo" in ask(arcade, None, "snake", "--plain").stdout


def test_refused_commands(open_arcade):
    arcade = open_arcade()
    level, canary = arcade.folder / "a.nsnake", arcade.folder / "canary"
    level.write_text("start\n####################\n#@\n####################\nend")
    for command in (
        "sh",
        f"scores; touch '{canary}'",
        f"scores \"$(touch '{canary}')\"",
        "arcade --players",
        "mastermind solve --all",
        f"snake --plain --level '{level}'",
        "snake --plain --level a.nsnake",
        "berg --map ../a.nsnake",
        f"replay --export '{canary}'",
        "replay a.nsnake --verify",
        "scores 'unclosed",
    ):
        result = ask(arcade, "first", command)
        assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1), command
        assert str(arcade.home) not in result.stderr
    assert not canary.exists()
    assert "ssh -t" in ask(arcade, "first").stderr
    assert ask(arcade, "first", "sftp", options=["-s"]).returncode == 2
    forwarding = ask(arcade, "first", options=["-W", f"127.0.0.1:{arcade.port}"])
    assert (forwarding.returncode, forwarding.stdout) == (255, "")


def test_limits_get_a_polite_line_and_seats_come_free(open_arcade, connect):
    arcade = open_arcade("--max-players", "2", "--max-per-key", "1")
    first = connect(arcade, "first").wait_for("Welcome")
    assert "too many connections" in ask(arcade, "first", "scores").stderr
    connect(arcade, "second").wait_for("Welcome")
    assert "arcade is full" in ask(arcade, "third", "scores").stderr
    first.send("\x03").wait_exit()
    assert ask(arcade, "third", "scores").returncode == 0


@pytest.mark.parametrize("words", [[], ["mastermind", "--plain"]], ids=["screen", "line mode"])
def test_the_idle_limit(open_arcade, connect, words):
    terminal = connect(open_arcade("--idle-seconds", "1"), "first", *words)
    terminal.wait_exit()
    assert "idle for too long" in terminal.screen
