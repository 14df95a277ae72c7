"""Nothing is lost to other writers, a power cut or a full disk, and no frame waits for the disk."""

import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing

import pytest

from harness import driver
from harness.helpers import COMMAND, ENTER, secret_of, solve
from harness.referees import until
from termgames import files
from termgames.store import connection as journal
from termgames.store import database
from termgames.store import database as writer

posix = pytest.mark.skipif(sys.platform == "win32", reason="only POSIX has WAL")


@pytest.fixture(autouse=True)
def local_disk(monkeypatch):
    monkeypatch.setattr(journal, "file_system_of", lambda path: "ext4")


@posix
def test_no_write_starts_while_another_holds_the_side_lock(play, home, scores, monkeypatch):
    monkeypatch.setattr(database, "TIMEOUT", 0.01)
    solve(play("mastermind"))
    with journal.write_lock(str(home / "termgames.db")):
        app = solve(play("mastermind"))
        assert len(scores()) == 1
    app.advance(2000)
    assert len(scores()) == 2


@posix
def test_a_result_is_synced_off_the_main_thread_and_a_checkpoint_is_not(play, monkeypatch):
    synced = []
    monkeypatch.setattr(writer, "sync", lambda path: synced.append((path, threading.get_ident())))
    app = play("mastermind", "--seed", "1").press(*"1234", "enter")
    assert len(app.session.rounds.unfinished()) == 1
    assert synced == []
    solve(app)
    until(lambda: synced)
    [(path, thread)] = synced
    assert path.endswith("termgames.db-wal")
    assert thread != threading.get_ident()
    assert app.session.database.write_now(lambda sql: sql.execute("PRAGMA fullfsync").fetchone())[0]


def test_a_round_runs_on_while_the_disk_stands_still(play, monkeypatch):
    disk = threading.Event()
    commit = writer.Writer.commit
    monkeypatch.setattr(writer.Writer, "commit", lambda *each: disk.wait(30) and commit(*each))
    monkeypatch.setattr(database.Database, "flush", driver.real_flush)
    app = play("snake", "--size", "200x9").press("right").advance(5000)
    assert app.game.snake.x > 70
    assert app.session.rounds.unfinished() == []
    disk.set()
    app.session.database.close()
    assert len(app.session.rounds.unfinished()) == 1


HANG_UP_WHILE_CLOSING = """
import pathlib, signal, termgames.__main__, termgames.session
def close(session):
    signal.raise_signal(signal.SIGHUP)
    pathlib.Path("closed").touch()
termgames.session.Session.close = close
termgames.__main__.run()
"""


@pytest.mark.parametrize("flags", [[], ["--plain"]])
def test_a_second_hang_up_does_not_cut_the_closing_short(spawn, tmp_path, flags):
    command = [sys.executable, "-c", HANG_UP_WHILE_CLOSING]
    terminal = spawn("mastermind", *flags, command=command).wait_for("10").watch(0.5)
    terminal.wait_until(lambda: has_gone_after_a_signal(terminal.process))
    assert (tmp_path / "closed").exists()


def has_gone_after_a_signal(process):
    process.send_signal(signal.SIGHUP)
    return process.poll() is not None


@pytest.mark.parametrize("way_out", ["q", "hang-up", "hang-up in line mode"])
def test_after_the_last_exit_the_one_file_is_the_whole_database(spawn, home, tmp_path, way_out):
    flags = ["--plain"] if "line" in way_out else []
    terminals = [spawn("mastermind", "--seed", "1", *flags, answers=False) for _count in range(5)]
    for terminal in terminals:
        terminal.wait_for("10").send(("1234" if flags else secret_of(1)) + ENTER)
    for terminal in terminals:
        terminal.wait_for("Guess 2" if flags else "Solved")
    for terminal in terminals:
        terminal.watch(0.5)  # readline misses a signal that comes just as it starts to wait.
        terminal.send("q") if way_out == "q" else terminal.process.send_signal(signal.SIGHUP)
    for terminal in terminals:
        terminal.wait_exit()
    assert list(home.glob("termgames.db-*")) == []
    with closing(sqlite3.connect(shutil.copy(home / "termgames.db", tmp_path))) as sql:
        assert sql.execute("SELECT count(*) FROM rounds").fetchall() == [(5,)]


@posix
@pytest.mark.parametrize(
    "argv", [["replay", "--export"], ["share", "--output"], ["arcade", "--backup"]], ids=" ".join
)
def test_on_a_full_disk_a_file_stays_as_it_was(play, cli, tmp_path, argv):
    import resource

    solve(play("mastermind"))  # While it runs, another can read without making a file.
    (folder := tmp_path / "out").mkdir()
    if "replay" in argv:
        cli(*argv, folder / "file")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    done = subprocess.run(
        [*COMMAND, *argv, folder / "file"],
        capture_output=True,
        text=True,
        env={**os.environ, "PYTHONDONTWRITEBYTECODE": "1"},  # Python would leave them cut short.
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (40, 40)),
    )
    assert done.returncode == 1
    assert str(folder / "file") in done.stderr
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


@posix
def test_a_replay_can_be_exported_to_a_pipe(play, piped):
    solve(play("mastermind"))
    assert piped("replay", "--export", "/dev/stdout").stdout.startswith('{"format"')


@posix
def test_on_macos_a_sync_empties_the_drives_cache(tmp_path, monkeypatch):
    import fcntl

    calls = []
    monkeypatch.setattr(files.sys, "platform", "darwin")
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda descriptor, call: calls.append(call))
    files.write_file(str(tmp_path / "file"), "text")
    assert calls == [51, 51]
    assert os.listdir(tmp_path) == ["file"]
