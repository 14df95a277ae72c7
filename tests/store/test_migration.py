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
first, second, *rest = connection.MIGRATIONS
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
    assert abs(killed.returncode) == 9
    assert dump(old) == before
    assert len(scores()) == 9
    assert dump(old)[0] == (len(MIGRATIONS),)


def test_old_scores_stay_on_their_tables(old, scores):
    assert [row["ranked"] for row in scores()] == [True] * 9


def test_a_read_only_version_1_database_is_shown_and_left_alone(old, scores, monkeypatch):
    def refuse(path):
        raise sqlite3.OperationalError("attempt to write a readonly database")

    before = dump(old)
    monkeypatch.setattr(database, "open_to_write", refuse)
    assert len(scores()) == 9
    assert dump(old) == before


def test_an_old_sqlite_is_named(old, cli, monkeypatch):
    monkeypatch.setattr(connection.sqlite3, "sqlite_version_info", (3, 7, 17))
    status, _, errors = cli("scores")
    assert status == 1
    assert "3.12.0 or later is needed" in errors


FINISHED_BY_VERSION_1 = """UPDATE rounds SET score = 777, outcome = 'win', ranked = 1
    WHERE outcome IS NULL AND game = 'mastermind'"""


def test_a_round_that_version_1_finished_during_an_upgrade_reaches_its_table(old, cli, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(connection, "MIGRATIONS", MIGRATIONS[:2])
        connection.open_to_write(old).close()
    with closing(sqlite3.connect(old)) as sql, sql:
        assert sql.execute(FINISHED_BY_VERSION_1).rowcount
    assert " 777 " in cli("scores")[1]
    assert '"score": 777' in cli("scores", "--json")[1]


@pytest.mark.parametrize("version", [2, 3])
def test_rounds_keep_all_but_their_dead_column(home, scores, version):
    home.mkdir()
    path = shutil.copy(ROOT / f"tests/fixtures/{version}/termgames.db", home)

    def rounds():
        with closing(sqlite3.connect(path)) as sql:
            sql.row_factory = sqlite3.Row
            return [dict(row) for row in sql.execute("SELECT * FROM rounds ORDER BY id")]

    before = rounds()
    assert scores()
    for then, now in zip(before, rounds(), strict=True):
        assert then.keys() - now.keys() == {"seed_chosen"}
        assert all(now[name] == then[name] for name in then.keys() & now.keys())
