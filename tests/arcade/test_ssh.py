"""The real sshd and the real ssh, on loopback."""

import base64
import json
import os
import re
import shutil
import subprocess
import time
from contextlib import closing
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from harness import sshd
from harness.helpers import ENTER, ROOT, SCRIPT, UP
from harness.referees import referees_of, until
from termgames.arcade.visitor import fingerprints_of
from termgames.store.database import Database
from termgames.store.players import Players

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
    connect(arcade, "first", new=True).wait_for("Play together")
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


@pytest.mark.skipif(not sshd.HAS_PAM, reason="guests come in through PAM")
def test_a_guest_plays_without_a_name(open_arcade, connect):
    arcade = open_arcade()
    assert "Daily" not in connect(arcade, None).wait_for("q quit").wait_for("Guest").screen
    assert "Bem-vindo" in ask(arcade, None, "snake", "--plain").stdout


def test_refused_commands(open_arcade):
    arcade = open_arcade()
    level = arcade.folder / "a.nsnake"
    canary = arcade.folder / "canary"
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
        assert result.returncode == 2, command
        assert result.stdout == "", command
        assert result.stderr.count("\n") == 1, command
        assert str(arcade.home) not in result.stderr
    assert not canary.exists()
    assert "ssh -t" in ask(arcade, "first").stderr
    assert ask(arcade, "first", "sftp", options=["-s"]).returncode == 2
    forwarding = ask(arcade, "first", options=["-W", f"127.0.0.1:{arcade.port}"])
    assert forwarding.returncode == 255
    assert forwarding.stdout == ""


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


def test_an_open_arcade_admits_any_key_to_that_account_alone(open_arcade, connect):
    closed = open_arcade()
    opened = open_arcade("--open")
    for arcade in closed, opened:
        arcade.key("stranger", registered=False)
    assert ask(closed, "stranger", "scores").returncode == 255
    connect(opened, "stranger", new=True).wait_for("Play together")
    assert ask(opened, "stranger", "true", options=["-l", "other"]).returncode == 255
    assert ask(opened, "stranger", options=["-W", f"127.0.0.1:{opened.port}"]).returncode == 255


def test_the_hosts_language_and_day_hold_with_pam_on(open_arcade):
    for zone in "Pacific/Kiritimati", "Etc/GMT+12":
        arcade = open_arcade("--lang", "pt", "--timezone", zone)
        before = datetime.now(ZoneInfo(zone)).date()
        shown = re.search(r" a ([\d-]+)", ask(arcade, "first", "standings").stdout)[1]
        after = datetime.now(ZoneInfo(zone)).date()  # Midnight may have passed meanwhile.
        assert shown in (str(before), str(after))
    assert "League" in ask(arcade, "first", "standings", "--lang", "en").stdout


def test_the_check_reads_the_real_sshd_and_changes_nothing(open_arcade):
    arcade = open_arcade("--open")
    arcade.home.mkdir()
    old = Path(shutil.copy(ROOT / "tests/fixtures/1/termgames.db", arcade.home))
    before = old.read_bytes()

    def check():
        command = arcade.inside(
            SCRIPT, "arcade", "--check", "--sshd-config", arcade.folder / "sshd_config"
        )
        done = subprocess.run(
            command,
            capture_output=True,
            text=True,
            env=os.environ | {"TERMGAMES_HOME": str(arcade.home)},
        )
        return done.returncode, done.stdout

    status, report = check()
    assert status == 0
    assert f"Data folder: {arcade.home}" in report
    assert "--max-players 48" in report
    assert ("Guests can log in" in report) == sshd.HAS_PAM
    (arcade.folder / "termgames.conf").write_text("")
    assert check()[0] == 1
    assert "Forwarding" in check()[1]
    assert old.read_bytes() == before
    assert len(list(arcade.home.iterdir())) == 1


@pytest.mark.parametrize("kind", ["ed25519", "rsa", "ecdsa"])
def test_a_renewed_certificate_is_the_same_player(open_arcade, cli, monkeypatch, kind):
    arcade = open_arcade()
    key = arcade.key("first", kind, registered=False)
    authority = arcade.key("ca", registered=False)
    (arcade.folder / "authorized_keys").write_text(
        "cert-authority " + authority.with_suffix(".pub").read_text()
    )

    def renew():
        subprocess.run(
            ["ssh-keygen", "-q", "-s", authority, "-I", "x", "-n", "play", f"{key}.pub"], check=True
        )
        return fingerprints_of(base64.b64decode(Path(f"{key}-cert.pub").read_text().split()[1]))

    inner, as_in_version_1 = renew()
    assert inner in subprocess.check_output(["ssh-keygen", "-lf", key], text=True)
    with closing(Database(str(arcade.home))) as database:
        Players(database).register(as_in_version_1, "veteran")
    assert ask(arcade, "first", "daily", "mastermind", "--plain").returncode == 0
    assert renew()[1] != as_in_version_1
    assert "Daily" in ask(arcade, "first", "resume", "--plain").stdout


def test_the_administrator_links_a_key(open_arcade, connect, cli, monkeypatch):
    arcade = open_arcade()
    connect(arcade, "first", new=True).wait_for("Play together")
    monkeypatch.setenv("TERMGAMES_HOME", str(arcade.home))
    laptop = arcade.key("laptop")
    assert [
        cli("arcade", "--link-key", "first", path)[0] for path in (laptop, f"{laptop}.pub")
    ] == [2, 0]
    assert "first" in connect(arcade, "laptop").wait_for("Play together").screen


def test_two_play_a_match_to_its_end_while_a_third_watches(open_arcade, connect):
    arcade = open_arcade()
    one = connect(arcade, "one", "match", "snake", new=True).wait_for("Waiting")
    two = connect(arcade, "two", "match", "snake", new=True).wait_for("2 two").send(ENTER)
    one.wait_for("2 two").send(ENTER)
    watcher = connect(arcade, "three", "watch", "one").wait_for("Watching")
    one.wait_for("Heat 1").process.kill()
    two.wait_for("The computer plays for 1")
    one = connect(arcade, "one", "match", "snake").wait_for("Heat")
    two.wait_gone("The computer plays")

    terminals = (one, two, watcher)
    endings = {}
    give_up = time.monotonic() + 120
    while len(endings) < len(terminals) and time.monotonic() < give_up:
        one.send(UP)  # into a wall, sooner than the other
        for terminal in terminals:
            if ending := re.findall(r"(one|two) #\d +(\d) ", terminal.watch(0.1).screen):
                endings[terminal] = tuple(ending) if len(ending) == 2 else endings.get(terminal)
    assert len(endings) == 3
    assert len(set(endings.values())) == 1
    verdicts = {ask(arcade, name, "replay", "--verify").stdout for name in ("one", "two")}
    assert [verdict.count("win, score 3") for verdict in verdicts] == [1]
    for terminal in one, two:
        terminal.send("q")
    until(lambda: not referees_of(arcade.home))


def test_without_its_settings_the_account_gives_nobody_a_shell(open_arcade):
    arcade = open_arcade()
    forced = re.search("ForceCommand (.*)", (arcade.folder / "termgames.conf").read_text())[1]
    for settings_are_lost in False, True:
        if settings_are_lost:
            (arcade.folder / "termgames.conf").unlink()
        for words in [], ["-c", ""], ["-c", "echo in"], ["-c", f"{forced} --players; echo in"]:
            done = subprocess.run(
                [arcade.folder / "shell", *words], input="echo in", capture_output=True, text=True
            )
            assert done.returncode == 1
            assert done.stdout == ""
