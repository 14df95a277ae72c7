"""With a bad store the games still play, the player is told once, and nothing is overwritten."""

import random
import re
import signal
import sqlite3
from contextlib import closing

import pytest

from termgames.store import connection, database
from tests.helpers import ENTER, RIGHT, secret_of, solve


@pytest.fixture
def path(home):
    return home / "termgames.db"


@pytest.fixture
def stored(play, path):
    """A closed database that holds one score."""
    solve(play("mastermind")).session.database.close()
    return path


def execute(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as sql:
        return sql.execute(statement).fetchall()


def assert_plays_and_tells_once(app, cause):
    assert "Solved" in solve(app).screen
    assert cause in app.screen
    assert "Not saving" not in solve(app.advance(5000).press("enter")).screen
    app.session.database.close()
    assert app.session.untold_fault() == ""


DAMAGE = {
    "damaged": lambda path: path.write_bytes(b"not a database" * 500),
    "is damaged": lambda path: path.write_bytes(path.read_bytes()[:4096] + b"\xff" * 99_999),
    "newer termgames": lambda path: execute(path, "PRAGMA user_version = 99"),
    "another program's": lambda path: execute(path, "PRAGMA user_version = 0"),
}


@pytest.mark.parametrize("cause", DAMAGE)
def test_a_database_that_cannot_be_used_is_left_untouched(play, cli, stored, cause):
    DAMAGE[cause](stored)
    before = stored.read_bytes()
    assert_plays_and_tells_once(play("mastermind"), cause)
    status, _, errors = cli("scores", "--json")
    assert (status, cause in errors, stored.read_bytes()) == (1, True, before)


def test_a_data_folder_that_is_a_file(play, home):
    home.write_text("mine")
    assert_plays_and_tells_once(play("mastermind"), "data folder")
    assert home.read_text() == "mine"


def test_a_read_only_folder_still_shows_old_scores(play, stored, monkeypatch):
    def refuse(path):  # what SQLite says there; permissions would not stop root
        raise sqlite3.OperationalError("unable to open database file")

    monkeypatch.setattr(database, "open_to_write", refuse)
    app = play("mastermind")
    assert_plays_and_tells_once(app, "read-only")
    assert "Best 100" in play().advance(5000).select("Mastermind").screen


def test_a_disk_that_is_full_from_the_start_is_named(play, home, path, monkeypatch):
    def refuse(path):
        raise sqlite3.OperationalError("database or disk is full")

    home.mkdir()
    path.touch()
    monkeypatch.setattr(database, "open_to_write", refuse)
    assert_plays_and_tells_once(play("mastermind"), "disk is full")


def test_a_full_disk_loses_nothing_once_there_is_room(play, stored, scores):
    app = play("mastermind")
    sql = app.session.database._connect()
    sql.execute("PRAGMA max_page_count = 1")
    app.run.log += "0 hint\n" * 5000
    assert "disk is full" in solve(app).screen
    sql.execute("PRAGMA max_page_count = 9999")
    app.session.database.close()
    assert len(scores()) == 2


def test_a_score_waits_for_a_lock_to_lift(play, stored, scores):
    with closing(sqlite3.connect(stored, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        app = solve(play("mastermind"))
        assert ("Solved" in app.screen, len(scores())) == (True, 1)
    app.advance(2000)
    assert (len(scores()), app.deadline) == (2, None)


def test_a_lock_that_lasts_is_told(play, stored, monkeypatch):
    monkeypatch.setattr(database, "PATIENCE", 0.01)
    with closing(sqlite3.connect(stored, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert_plays_and_tells_once(play("mastermind"), "locked")


def test_an_older_database_migrates_forward(stored, scores, monkeypatch):
    later = (*connection.MIGRATIONS, ("ALTER TABLE rounds ADD COLUMN extra",))
    monkeypatch.setattr(connection, "MIGRATIONS", later)
    assert len(scores()) == 1
    assert execute(stored, "SELECT extra, user_version FROM rounds, pragma_user_version") == [
        (None, len(later))
    ]


def test_twenty_processes_finishing_at_once_lose_no_score(spawn, scores):
    terminals = [spawn("mastermind", "--seed", "1", answers=False) for _ in range(20)]
    for terminal in terminals:
        terminal.wait_for("Attempts left").send(secret_of(1))
    for terminal in terminals:
        terminal.send(ENTER + "q")
    assert [terminal.wait_exit() for terminal in terminals] == [0] * 20
    assert len(scores()) == 20


def test_kill_9_at_random_moments_leaves_a_whole_database(spawn, path, play, cli):
    dice = random.Random(1)
    for attempt in range(8):
        terminal = spawn("mastermind", "--seed", "1")
        if attempt > 1:
            terminal.wait_for("Attempts left").send(f"1234\r{secret_of(1)}\r\r" * 100)
        terminal.watch(dice.uniform(0.01, 0.12)).process.send_signal(signal.SIGKILL)
        terminal.wait_exit()
    spawn("mastermind", "--seed", "1").wait_for("Attempts").send(secret_of(1) + ENTER).wait_for(
        "Solved"
    )
    assert execute(path, "PRAGMA integrity_check") == [("ok",)]
    [(rounds, records, wins)] = execute(
        path,
        """SELECT count(*), count(round), count(outcome) - (SELECT wins FROM statistics)
        FROM rounds LEFT JOIN records ON round = id""",
    )
    assert (records, wins) == (rounds, 0)


def test_kill_9_keeps_a_guess_that_was_seen_and_a_running_round(spawn, play):
    terminal = spawn("mastermind", "--seed", "1").wait_for("Attempts left")
    terminal.send("1234\r").wait_for("│ 2 [ · ]").process.kill()
    assert len(play("resume").game.turns) == 1
    flags = "--inspect --size 200x9 --speed 9 --length 1"
    terminal = spawn("snake", *flags.split(), answers=False).wait_for("x=39 ").send(RIGHT)
    terminal.wait_until(lambda: re.search(r"x=[7-9]\d", terminal.screen)).process.kill()
    assert play("resume").game.snake.x >= 70 - 2000 // 70
