"""Copied, networked and very large databases."""

import errno
import os
import shutil
import sqlite3
import sys
import threading
from contextlib import closing
from types import SimpleNamespace

import pytest

from harness.helpers import copy_first_round, solve
from termgames.store import connection
from termgames.store import connection as journal

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX")


@pytest.fixture
def copied(play, home, tmp_path):
    """A database that was copied in use, so that its four rounds are in its -wal file."""
    for _count in range(4):
        solve(play("mastermind"))
    for suffix in "", "-wal":
        shutil.copy(home / f"termgames.db{suffix}", tmp_path / f"copy.db{suffix}")
    return tmp_path / "copy.db"


@posix
def test_restoring_a_copy_keeps_what_is_in_its_wal_file(copied, cli, scores, monkeypatch, tmp_path):
    monkeypatch.setenv("TERMGAMES_HOME", str(tmp_path / "new"))
    before = {path: path.read_bytes() for path in tmp_path.glob("copy.db*")}
    assert cli("arcade", "--restore", copied)[0] == 0
    assert len(scores()) == 4
    assert {path: path.read_bytes() for path in tmp_path.glob("copy.db*")} == before


@posix
def test_reading_without_writing_sees_the_wal_file_too(copied):
    with closing(connection.open_to_read(str(copied))) as copy:
        assert copy.execute("SELECT count(*) FROM rounds").fetchall() == [(4,)]


@posix
def test_on_an_unknown_file_system_there_is_no_wal(play, home, tmp_path, monkeypatch, cli):
    import fcntl

    def as_on_nfs(descriptor, how, flock=fcntl.flock):
        if how & fcntl.LOCK_EX and not fcntl.fcntl(descriptor, fcntl.F_GETFL) & 3:
            raise OSError(errno.EBADF, "an exclusive lock needs a file that is open for writing")
        flock(descriptor, how)

    def journal_mode():
        app = solve(play("mastermind"))
        with closing(app):
            return app.session.database.read("PRAGMA journal_mode")[0][0]

    monkeypatch.setattr(journal, "file_system_of", lambda path: "ext4")
    assert journal_mode() == "wal"
    with monkeypatch.context() as elsewhere:
        elsewhere.setattr(os, "uname", lambda: SimpleNamespace(nodename="another"))
        elsewhere.setattr(journal, "file_system_of", lambda path: "fuse.unheard-of")
        elsewhere.setattr(fcntl, "flock", as_on_nfs)
        assert journal_mode() == "delete"
        play("snake")
        assert cli("watch")[1] == "Snake: tester\n"
    assert journal_mode() == "delete"
    assert cli("watch")[1] == ""


@pytest.fixture
def large(play, home):
    stored = solve(play("mastermind")).session.database
    copy_first_round(stored, 20_000)
    stored.close()
    return home / "termgames.db"


def test_a_round_starts_and_ends_in_as_few_steps_on_a_large_database(large, play, monkeypatch):
    steps = []
    checks = []
    thread = threading.current_thread

    def counting(path, connect=connection.connect):
        sql = connect(path)
        sql.set_progress_handler(lambda: steps.append(1), 100)
        return sql

    monkeypatch.setattr(connection, "connect", counting)
    monkeypatch.setattr("termgames.store.database.check_whole", lambda sql: checks.append(thread()))
    app = play("berg").press("enter", "enter").advance(60_000)
    assert app.simulation.over
    assert app.session.database.fault == ""
    assert len(steps) < 100
    assert len(checks) == 1
    assert thread() not in checks


def test_damage_deep_in_a_large_database_is_found_and_then_it_is_left_alone(large, play):
    with closing(sqlite3.connect(large)) as sql:
        [(pages,)] = sql.execute("PRAGMA page_count")
    with open(large, "r+b") as file:
        file.seek(pages // 2 * 4096)
        file.write(bytes(8 * 4096))
    app = play("berg").press("enter")
    assert "damaged" in app.advance(2000).screen
    app.close()
    before = large.read_bytes()
    app = play("berg")
    assert "damaged" in app.press("enter").screen
    app.close()
    assert large.read_bytes() == before
