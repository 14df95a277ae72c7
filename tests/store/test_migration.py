import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from harness.helpers import ROOT
from termgames.store import connection, database
from termgames.store.schema import MIGRATIONS

KILLED_HALFWAY = """
import os, sys
from termgames.store import connection
first, second = connection.MIGRATIONS
def statements():
    yield from second[: int(sys.argv[2])]
    os.kill(os.getpid(), 9)
connection.MIGRATIONS = first, statements()
connection.open_to_write(sys.argv[1])
"""


@pytest.fixture
def old(home):
    home.mkdir()
    return shutil.copy(ROOT / "tests/fixtures/1/termgames.db", home)


def dump(path):
    with closing(sqlite3.connect(path)) as sql:
        return sql.execute("PRAGMA user_version").fetchone(), list(sql.iterdump())


@pytest.mark.parametrize("statements", [1, 7, 10, len(MIGRATIONS[1])])
def test_a_migration_that_is_killed_halfway_leaves_version_1_whole(old, scores, statements):
    before = dump(old)
    killed = subprocess.run([sys.executable, "-c", KILLED_HALFWAY, old, str(statements)])
    assert (abs(killed.returncode), dump(old)) == (9, before)
    assert (len(scores()), dump(old)[0]) == (9, (2,))


def test_old_scores_stay_on_their_tables(old, scores):
    assert [row["ranked"] for row in scores()] == [True] * 9


def test_a_read_only_version_1_database_is_shown_and_left_alone(old, scores, monkeypatch):
    def refuse(path):
        raise sqlite3.OperationalError("attempt to write a readonly database")

    before = dump(old)
    monkeypatch.setattr(database, "open_to_write", refuse)
    assert (len(scores()), dump(old)) == (9, before)


def test_an_old_sqlite_is_named(old, cli, monkeypatch):
    monkeypatch.setattr(connection.sqlite3, "sqlite_version_info", (3, 7, 17))
    status, _, errors = cli("scores")
    assert (status, "3.9.0 or later is needed" in errors) == (1, True)
