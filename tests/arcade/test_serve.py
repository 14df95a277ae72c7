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
from harness.helpers import ENTER, ROOT, UP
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
    assert arcade.run("arcade", "--roster", path).stdout == "name,code\nAna Silva,\n"
    assert re.fullmatch(r"SHA256:\S+ Ana Silva\n", arcade.run("arcade", "--players").stdout)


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
    assert not (arcade.home / "errors.log").exists()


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
    ],
)
def test_a_visitors_process_has_the_data_folder_and_nothing_else(tmp_path, home, mistake):
    home.mkdir()
    (other := tmp_path / "diary").write_text("")
    with socket.create_server(("127.0.0.1", 0)) as server:
        script = f"""import socket
from termgames.arcade.visitor import confine_visitor
other, place = {str(other)!r}, {server.getsockname()!r}
confine_visitor({str(home)!r})
open({str(home / "own")!r}, 'w').close()
{mistake}"""
        done = subprocess.run([sys.executable, "-c", script], capture_output=True)
    assert done.returncode == 1
    assert (home / "own").exists()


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
