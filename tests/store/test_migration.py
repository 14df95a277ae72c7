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
first, second, third = connection.MIGRATIONS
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
    assert (len(scores()), dump(old)[0]) == (9, (len(MIGRATIONS),))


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
    assert (status, "3.12.0 or later is needed" in errors) == (1, True)


FINISHED_BY_VERSION_1 = """UPDATE rounds SET score = 777, outcome = 'win', ranked = 1
    WHERE outcome IS NULL AND game = 'mastermind'"""


@pytest.mark.parametrize("when", ["before this upgrade", "after it"])
def test_a_round_that_version_1_finished_during_an_upgrade_reaches_its_table(
    old, cli, monkeypatch, when
):
    with monkeypatch.context() as patch:
        if when == "before this upgrade":
            patch.setattr(connection, "MIGRATIONS", MIGRATIONS[:2])
        connection.open_to_write(old).close()
    with closing(sqlite3.connect(old)) as sql, sql:
        assert sql.execute(FINISHED_BY_VERSION_1).rowcount
    assert (" 777 " in cli("scores")[1], '"score": 777' in cli("scores", "--json")[1]) == (
        True,
        True,
    )


def test_the_migration_only_adds_so_that_a_running_version_2_is_not_disturbed(home, scores):
    """That version fills these tables without naming their columns."""
    by_position = "score_tables", "settings", "keys", "arrivals", "tallies", "retired_names"
    home.mkdir()
    path = shutil.copy(ROOT / "tests/fixtures/2/termgames.db", home)

    def columns():
        with closing(sqlite3.connect(path)) as sql:
            names = [name for (name,) in sql.execute("SELECT name FROM sqlite_master")]
            return {name: sql.execute(f"PRAGMA table_info({name})").fetchall() for name in names}

    before = columns()
    assert scores()
    for name, now in columns().items():
        then = before.pop(name, None)
        added = [] if then is None else now[len(then) :]
        assert then is None or now[: len(then)] == then
        assert not (added and name in by_position)
        assert all(default is not None or not required for _, _, _, required, default, _ in added)
    assert before == {}
