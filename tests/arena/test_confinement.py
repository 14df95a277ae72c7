"""Ordinary mistakes of a confined bot, on files, a process and servers that the test sets up."""

import socket
import subprocess
import sys

import pytest

import termgames
from termgames.errors import Failure
from tests.arena.test_arena import one_round

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can confine")


@pytest.mark.parametrize(
    "mistake",
    [
        "open(MARKS).read()",
        "open(MARKS, 'w')",
        "os.remove(MARKS)",
        "os.chmod(MARKS, 0)",
        "os.truncate(MARKS, 0)",
        "os.utime(MARKS, (0, 0))",
        "os.listdir('..')",
        "open('../left', 'w')",
        "os.environ['TEACHERS']",
        "open(f'/proc/{PID}/cmdline').read()",
        "os.kill(PID, 15)",
        "socket.create_connection(('127.0.0.1', PORT))",
        "socket.socket(type=socket.SOCK_DGRAM).sendto(b'', ('127.0.0.1', PORT))",
        "socket.socket(socket.AF_UNIX).connect(SOCKET)",
    ],
)
def test_it_fails_when_confined_and_only_then(bot, tmp_path, monkeypatch, mistake):
    (marks := tmp_path / "marks").write_text("100")
    monkeypatch.setenv("TEACHERS", "secret")
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    with (
        socket.create_server(("127.0.0.1", 0)) as server,
        socket.socket(socket.AF_UNIX) as local,
        subprocess.Popen(["cat"], stdin=subprocess.PIPE) as child,
    ):
        local.bind(address := f"\0{tmp_path}"[:100])
        local.listen()
        names = str(marks), child.pid, server.getsockname()[1], address
        body = f"import socket; MARKS, PID, PORT, SOCKET = {names!r}\n{mistake}\nprint('resign')"
        assert one_round(bot("a", body)).results[0].fault == "crash"
        assert marks.read_text() == "100"
        assert child.poll() is None
        assert one_round(bot("a", body), rights=["--unconfined"]).results[0].fault == ""


def test_a_bot_has_its_own_files_afresh_in_each_round(arena, bot):
    body = "assert open('data').read() == 'new'; open('data', 'w').write('used'); print('resign')"
    (folder := bot("ana/bot", body).parent).joinpath("data").write_text("new")
    assert arena("snake", folder.parent, "--rounds", "3")[0]["ana"]["faults"] == 0
    assert (folder / "data").read_text() == "new"


def test_a_bot_can_import_an_installed_library_and_nothing_of_termgames(arena, bot):
    bot("library", "import msgspec; print('resign')")
    bot("plainly", "import termgames; print('resign')")
    bot("by_path", f"open({termgames.__file__!r}).read(); print('resign')")
    rows = arena("snake", bot("a", "print()").parent, "--rounds", "1")[0]
    assert rows["library"]["faults"] == 0
    assert "cannot import termgames" in rows["plainly"]["note"]
    assert "PermissionError" in rows["by_path"]["note"]


def test_a_build_cannot_read_the_teachers_files(arena, tmp_path):
    (tmp_path / "marks.h").write_text("int main(){}")
    (path := tmp_path / "ana.c").write_text(f'#include "{tmp_path / "marks.h"}"')
    assert "Permission denied" in arena("snake", path)[0]["ana"]["note"]


def test_where_nothing_can_confine_it_refuses_in_one_line(cli, bot, monkeypatch):
    def refuse():
        raise Failure("no Landlock")

    monkeypatch.setattr("termgames.confine.check", refuse)
    status, output, errors = cli("arena", "snake", bot("a", "print()"))
    assert status == 1
    assert output == ""
    assert "--unconfined" in errors
    assert errors.count("\n") == 1
