"""What a confined process may do with the paths that it is given, on files that the test makes."""

import socket
import subprocess
import sys
from unittest.mock import Mock

import pytest

from termgames import confine
from termgames.errors import Failure

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can confine")


@pytest.fixture
def confined(tmp_path):
    """Run a line of Python that may read `given` and write `own`. Returns whether it worked."""
    for name in "given", "own":
        (tmp_path / name).mkdir()
        (tmp_path / name / "file").write_text("kept")
    (tmp_path / "lone").write_text("kept")

    def run(line, **settings):
        readable = confine.needed_by([sys.executable, f"{sys.base_prefix}/bin/python3"])
        readable += str(tmp_path / "given"), str(tmp_path / "lone")
        limits = {"memory_mb": 128, "file_mb": 1}
        with confine.confinement(
            readable, [str(tmp_path / "own")], **limits, **settings
        ) as restrict:
            command = sys.executable, "-S", "-c", f"import os, resource, socket; {line}"
            done = subprocess.run(command, cwd=tmp_path, preexec_fn=restrict, capture_output=True)
        return done.returncode == 0

    return run


@pytest.mark.parametrize(
    "change",
    [
        "open('{}/file', 'w')",
        "open('{}/file', 'a')",
        "open('{}/file', 'r+')",
        "open('{}/new', 'x')",
        "os.remove('{}/file')",
        "os.mkdir('{}/new')",
        "os.rename('{0}/file', '{0}/new')",
    ],
)
def test_only_its_own_folder_can_be_changed(confined, tmp_path, change):
    assert confined("assert open('given/file').read() == 'kept'")
    assert not confined(change.format("given"))
    assert [path.read_text() for path in (tmp_path / "given").iterdir()] == ["kept"]
    assert confined(change.format("own"))


def test_a_single_file_that_is_given_is_only_read(confined):
    assert confined("open('lone').read()")
    assert not confined("open('lone', 'a')")


def test_the_limit_of_a_file_is_in_mebibytes(confined):
    write = "file = open('own/file', 'wb'); file.write(bytes({})); file.close()"
    assert confined(write.format(2**20))
    assert not confined(write.format(2**20 + 1))


def test_the_limit_of_memory_is_in_mebibytes(confined):
    assert confined("assert resource.getrlimit(resource.RLIMIT_DATA) == (128 * 2**20,) * 2")
    assert not confined("bytearray(128 * 2**20)")


def test_no_core_file_is_left(confined):
    assert confined("assert resource.getrlimit(resource.RLIMIT_CORE) == (0, 0)")


def test_only_a_game_has_sockets_and_only_a_bot_has_links(confined):
    assert confined("socket.socket(socket.AF_UNIX)", is_game=True)
    assert not confined("socket.socket(socket.AF_UNIX)")
    assert not confined("socket.socket(socket.AF_INET)", is_game=True)
    assert confined("os.symlink('file', 'own/link')")
    assert not confined("os.symlink('file', 'own/other')", is_game=True)


def test_a_pair_of_sockets_must_be_a_stream_as_datagrams_could_be_sent_elsewhere(confined):
    assert confined("socket.socketpair()")
    assert not confined("socket.socketpair(socket.AF_UNIX, socket.SOCK_DGRAM)")


def test_a_game_reaches_only_the_sockets_in_its_own_folders(confined, tmp_path, monkeypatch):
    from py_landlock import get_abi_version

    if get_abi_version() < confine._FIRST_TO_GUARD_SOCKETS:
        pytest.skip("this kernel cannot guard sockets")
    monkeypatch.chdir(tmp_path)  # A socket's whole path could be too long.
    for folder, is_reached in ("own", True), ("given", False):
        with socket.socket(socket.AF_UNIX) as listener:
            listener.bind(f"{folder}/socket")
            listener.listen()
            line = f"socket.socket(socket.AF_UNIX).connect('{folder}/socket')"
            assert confined(line, is_game=True) == is_reached


def test_only_a_game_can_lock_its_database(confined):
    lock = "import fcntl; fcntl.lockf(open('own/file', 'w'), fcntl.LOCK_EX)"
    assert confined(lock, is_game=True)
    assert not confined(lock)


@pytest.mark.parametrize("is_game", [False, True])
def test_a_bot_ends_with_whoever_started_it_and_a_game_goes_on(is_game):
    starter = f"""if True:
        import subprocess, sys
        from termgames import confine
        readable = confine.needed_by([sys.executable, sys.base_prefix + "/bin/python3"])
        limits = dict(memory_mb=128, file_mb=1, is_game={is_game})
        child = [sys.executable, "-S", "-c", "import time; time.sleep(2); print('alive')"]
        with confine.confinement(readable, [], **limits) as restrict:
            subprocess.Popen(child, preexec_fn=restrict)
    """
    done = subprocess.run([sys.executable, "-c", starter], capture_output=True, check=True)
    assert (b"alive" in done.stdout) == is_game


def test_a_hidden_folder_is_closed_inside_one_that_is_readable(tmp_path):
    for name in "lib/hidden/file", "lib/other/file", "lib/file", "outside":
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("")
    (tmp_path / "lib64").symlink_to("lib")
    (tmp_path / "lib/link").symlink_to("../outside")
    readable = [*confine.needed_by([]), str(tmp_path / "lib64")]

    def can_read(name):
        with confine.confinement(readable, [], 128, 1, hidden=str(tmp_path / "lib/hidden")) as go:
            return subprocess.run(["cat", tmp_path / name], preexec_fn=go).returncode == 0

    assert can_read("lib/file")
    assert can_read("lib64/other/file")
    assert not can_read("lib/hidden/file")
    assert not can_read("lib64/hidden/file")
    assert not can_read("lib/link")


def test_a_computer_that_cannot_confine_is_told_what_it_lacks(monkeypatch):
    import py_landlock

    monkeypatch.setattr(confine, "_system_call_filter", Mock(side_effect=OSError))
    with pytest.raises(Failure, match="libseccomp"):
        confine.check()
    monkeypatch.setattr(py_landlock, "get_abi_version", Mock(side_effect=py_landlock.LandlockError))
    with pytest.raises(Failure, match="Landlock"):
        confine.check()
