"""`termgames serve` under an ordinary account, with the real ssh on loopback."""

import csv
import json
import re
import shutil
import signal
import socket
import subprocess
import sys

import psutil
import pytest

from harness import sshd
from harness.helpers import ENTER, RIGHT, ROOT, SCRIPT, UP
from harness.referees import until
from termgames.errors import Failure
from tests.arcade.test_ssh import ask

pytestmark = pytest.mark.skipif(bool(sshd.why_not()), reason=sshd.why_not() or "")


@pytest.fixture
def serve():
    arcades = []
    yield lambda *flags, **more: arcades.append(sshd.Served(*flags, **more)) or arcades[-1]
    for arcade in arcades:
        arcade.close()


@pytest.fixture
def knock(spawn):
    return lambda arcade, key, *words: spawn(*words, command=arcade.ssh(key, "-tt"), answers=False)


def code_in(text):
    return re.search(r"Door code: (\S+)", text)[1]


def test_the_door_takes_the_code_once_and_shows_nothing_before(serve, knock):
    arcade = serve()
    refused = ask(arcade, "ana", "standings")
    assert refused.returncode == 1
    assert refused.stdout == ""
    assert "give the code" in refused.stderr
    old = code_in(arcade.said)
    new = code_in(arcade.run("arcade", "--new-code").stdout)
    guesser = knock(arcade, "eve", "scores").wait_for("code").send(f"{old}\r\rAAAA-AAAA-AAAA\r")
    assert guesser.wait_exit() == 1
    assert b"score" not in guesser.output
    ana = knock(arcade, "ana").wait_for("code").send(new.lower().replace("-", " ") + ENTER)
    assert (
        ana.wait_for("name").send("ana" + ENTER).wait_for("Corre Berg").send("q").wait_exit() == 0
    )
    assert ask(arcade, "ana", "standings").returncode == 0
    until(lambda: re.search("(?s)ana has arrived.*ana has left", arcade.said))
    assert "SHA256:" in arcade.said


def test_a_roster_code_gives_a_locked_name_once(serve, knock):
    arcade = serve()
    (path := arcade.folder / "class.csv").write_text("Name;Email\nAna Silva;a@x\n")
    [student] = csv.DictReader(arcade.run("arcade", "--roster", path).stdout.splitlines())
    knock(arcade, "ana").wait_for("code").send(student["code"] + ENTER).wait_for("Corre Berg")
    knock(arcade, "eve").wait_for("code").send(student["code"] + ENTER).wait_for("has been used")
    assert arcade.run("arcade", "--roster", path).stdout.endswith("\nAna Silva,,Ana Silva,a@x\n")
    assert re.fullmatch(r"SHA256:\S+ Ana Silva\n", arcade.run("arcade", "--players").stdout)


def test_a_new_code_lets_in_a_new_key_and_no_old_one(serve, knock):
    arcade = serve()
    (path := arcade.folder / "class.txt").write_text("Ana Silva\n")
    first = arcade.run("arcade", "--roster", path).stdout.split(",")[-1].strip()
    knock(arcade, "lost").wait_for("code").send(first + ENTER).wait_for("Corre Berg")
    fresh = arcade.run("arcade", "--new-code", "ana silva").stdout.strip()
    assert ask(arcade, "lost", "scores").returncode == 1
    assert fresh in arcade.run("arcade", "--roster", path).stdout
    new = knock(arcade, "new").wait_for("code").send(first + ENTER).wait_for("has been used")
    new.send(fresh + ENTER).wait_for("Corre Berg").wait_for("Ana Silva")


def test_a_new_door_code_holds_for_whoever_is_at_the_door(serve, knock):
    arcade = serve()
    waiting = knock(arcade, "ana").wait_for("code")
    waiting.send(code_in(arcade.run("arcade", "--new-code").stdout) + ENTER).wait_for("name")


def test_a_projector_watches_without_becoming_a_player(serve, knock):
    arcade = serve()
    projector = knock(arcade, "hall", "watch").wait_for("code").send(code_in(arcade.said) + ENTER)
    ana = knock(arcade, "ana", "snake", "--wrap").wait_for("code")
    ana.send(code_in(arcade.said) + ENTER).wait_for("name").send("ana" + ENTER)
    ana.wait_for("Press an arrow").send(UP)
    projector.wait_for("Watching")
    assert arcade.run("arcade", "--players").stdout.count("\n") == 1


def test_a_backup_on_a_new_server_is_the_same_arcade(serve, knock, cli, home, monkeypatch):
    old = serve()
    knock(old, "ana").wait_for("code").send(code_in(old.said) + ENTER).wait_for("name").send(
        "ana" + ENTER
    ).wait_for("Corre Berg")
    assert old.run("arcade", "--backup", backup := old.folder / "backup").returncode == 0
    assert backup.stat().st_mode & 0o777 == 0o600

    def restore(new_home):
        monkeypatch.setenv("TERMGAMES_HOME", str(new_home))
        assert cli("arcade", "--restore", backup) == (0, "", "")

    new = serve(prepare=restore)
    shutil.copy(old.key("ana"), new.folder)
    assert re.findall("Host key.*\nDoor code.*", new.said)[0] in old.said
    assert ask(new, "ana", "scores").returncode == 0


@pytest.mark.parametrize(
    "account", [{"user": "ana@school.edu"}, {"user": "SCHOOL\\ana"}, {"shell": "fish"}], ids=str
)
def test_an_unusual_account_serves_without_a_word(serve, account):
    if not shutil.which(account.get("shell", "bash")):
        pytest.skip("needs fish")
    done = ask(serve("--open", **account), "ana", "scores", "--json")
    assert done.returncode == 0
    assert done.stderr == ""


def test_the_host_is_told_why_a_login_is_refused(serve):
    arcade = serve()
    ask(arcade, "ana", "scores", options=["-l", "anna"])
    ask(arcade, None, "scores")
    ask(arcade, "ana", "scores")
    for reason in "must be play, and not 'anna'", "no SSH key", "your key is new here":
        until(lambda reason=reason: re.search(f"127.0.0.1 was refused: .*{reason}", arcade.said))


def test_root_serves_in_a_fresh_container(tmp_path):
    (tmp_path / "shadow").write_text("root:*:::::::\n")
    fresh = 'mount -t tmpfs t /run && mount --bind "$0" /etc/shadow && exec "$@"'
    command = "unshare", "-m", "sh", "-c", fresh, tmp_path / "shadow", "timeout", "60", SCRIPT
    command += "serve", "--listen", "127.0.0.1:0"
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as host:
        assert host.stdout.readline() == "Visitors type:\n"
        host.send_signal(signal.SIGINT)
    (tmp_path / "shadow").write_text("root:!:::::::\n")
    assert "locked root" in subprocess.run(command, capture_output=True, text=True).stderr


def test_under_wsl2_it_says_how_to_forward_the_port(monkeypatch):
    from termgames.arcade.serve import _directions

    monkeypatch.setattr("platform.release", lambda: "5.15.167.4-microsoft-standard-WSL2")
    lines = _directions("ana", "172.20.1.2", 2222)
    assert "listenport=2222 connectaddress=172.20.1.2" in lines[1]
    assert lines[-1] == "ssh -p 2222 ana@ADDRESS"
    monkeypatch.setattr("psutil.net_if_addrs", lambda: {"loopback0": []})
    assert _directions("ana", "172.20.1.2", 2222)[-1] == "ssh -p 2222 ana@172.20.1.2"


@pytest.mark.parametrize("journal", ["wal", "delete"])
def test_a_confined_game_saves_while_the_host_comes_and_goes(serve, knock, journal):
    def prepare(home):
        home.mkdir()
        shutil.copy(ROOT / "tests/fixtures/4/termgames.db", home)
        (home / "termgames.db.disk").write_text(journal)
        (home / "levels").mkdir()
        (home / "levels/own.nsnake").write_text("start\n######\n#  @ #\n#    #\n######\nend\n")

    arcade = serve("--open", prepare=prepare)
    ana = knock(arcade, "ana", "snake", "--level", "own", "--length", "2")
    ana.wait_for("name").send("newcomer" + ENTER).wait_for("Press an arrow")
    assert arcade.run("arcade", "--rename-player", "newcomer", "renamed").returncode == 0
    assert ana.send(RIGHT).wait_for("Game over").send("q").wait_exit() == 0
    assert b"Not saving" not in ana.output
    assert ask(arcade, "ana", "replay", "--verify").stdout.startswith("Snake: loss")
    assert list((arcade.home / "unsaved").iterdir()) == []
    assert list((arcade.home / "tmp").iterdir()) == []


def test_two_visitors_play_a_match_in_an_arcade_of_version_3(serve, knock):
    def prepare(home):
        home.mkdir()
        shutil.copy(ROOT / "tests/fixtures/3/termgames.db", home)

    arcade = serve("--open", prepare=prepare)
    old_scores = json.loads(arcade.run("scores", "--json").stdout)
    one, two = (
        knock(arcade, name, "match", "snake")
        .wait_for("name")
        .send(name + ENTER)
        .wait_for("Waiting")
        for name in ("uno", "dos")
    )
    two.watch(0.8).send(ENTER)
    one.wait_for("2 dos").watch(0.8).send(ENTER).wait_for("Heat 1")
    one.send("q").wait_for("forfeit").send("\x1b[B" + ENTER)
    two.wait_for("You win")
    until(lambda: ask(arcade, "dos", "replay", "--verify").returncode == 0)
    assert old_scores
    assert "Door code" not in arcade.said
    assert not list(arcade.home.rglob("*.log"))


@pytest.mark.parametrize("blow", ["SIGINT", "SIGKILL"])
def test_its_end_saves_every_round_and_leaves_no_sshd(serve, knock, blow):
    arcade = serve("--open")
    ana = knock(arcade, "ana", "snake", "--wrap").wait_for("name").send("ana" + ENTER)
    ana.wait_for("Press an arrow").send(UP).watch(0.5)
    with subprocess.Popen(arcade.ssh("idler", "-N"), stderr=subprocess.DEVNULL) as idler:
        [host] = psutil.Process(arcade.pid).children()
        until(lambda: len(host.children()[0].children()[0].children()) == 2)
        family = host.children(recursive=True)
        host.send_signal(getattr(signal, blow))
        ana.wait_for("Your round is saved").wait_exit()
        assert idler.wait(30)

    def is_gone(process):
        return not psutil.pid_exists(process.pid) or process.status() == "zombie"

    psutil.wait_procs(family, 3)
    until(lambda: all(map(is_gone, family)))
    assert "Traceback" not in arcade.said


def test_a_visitor_gets_no_shell_no_files_and_no_forwarding(serve):
    arcade = serve("--open")
    assert ask(arcade, "ana", "echo", "in;", "id").returncode == 2
    assert ask(arcade, "ana", "scp", "-f", "passwd").stdout == ""
    assert ask(arcade, "ana", "sftp", options=["-s"]).returncode != 0
    with socket.create_server(("127.0.0.1", 0)) as server:
        forwarded = ask(arcade, "ana", options=["-W", f"127.0.0.1:{server.getsockname()[1]}"])
    assert forwarded.returncode == 255
    command = [word.replace("LogLevel=ERROR", "LogLevel=INFO") for word in arcade.ssh(None)]
    keyless = subprocess.run(command, capture_output=True, text=True)
    assert keyless.returncode == 255
    assert "ssh-keygen -t ed25519" in keyless.stderr
    assert "being served already" in arcade.run("serve", "--listen", "127.0.0.1:0").stderr


@pytest.mark.parametrize(
    "mistake",
    [
        "open(other).read()",
        "open(other + '2', 'w')",
        "socket.create_connection(place)",
        "b'x' * 2**30",
        "open('serve/host_key').read()",
        "open('serve/host_key', 'w')",
        "open('serve/sshd_config', 'w')",
        "os.remove('serve/host_key')",
        "os.rename('serve', 'live/serve')",
    ],
)
def test_a_visitors_process_has_what_a_game_stores_and_nothing_else(tmp_path, home, mistake):
    (home / "serve").mkdir(parents=True)
    (home / "serve/host_key").write_text("secret")
    (other := tmp_path / "diary").write_text("")
    with socket.create_server(("127.0.0.1", 0)) as server:
        script = f"""import os, socket
from termgames.arcade.visitor import confine_visitor
other, place = {str(other)!r}, {server.getsockname()!r}
confine_visitor({str(home)!r}, [])
os.chdir({str(home)!r})
open('live/own', 'w').close()
{mistake}"""
        done = subprocess.run([sys.executable, "-c", script], capture_output=True)
    assert done.returncode == 1
    assert (home / "live/own").exists()


def test_each_refusal_says_what_to_do(cli, monkeypatch):
    def refusal(port=0):
        status, output, errors = cli("serve", "--listen", f"127.0.0.1:{port}")
        assert status == 1
        assert output == ""
        assert errors.count("\n") == 1
        return errors

    def cannot():
        raise Failure("no Landlock")

    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "choose another with --listen" in refusal(taken.getsockname()[1])
    monkeypatch.setattr("termgames.confine.check", cannot)
    assert "an account of its own, or add --unconfined" in refusal()
    monkeypatch.setattr(shutil, "which", lambda *program, **path: None)
    assert "install openssh-server" in refusal()


def test_the_service_runs_the_same_command(cli, home):
    unit = cli("serve", "--print-service", "--open", "--listen", "2200")[1]
    assert re.search(r"\nExecStart=\S+ -m termgames serve .*--open --listen 2200\n", unit)
    assert f"TERMGAMES_HOME={home}" in unit
