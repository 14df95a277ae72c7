"""With a bad store the games still play, the player is told once, and nothing is overwritten."""

import random
import re
import signal
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

import pytest

from harness.helpers import ENTER, RIGHT, secret_of, solve
from termgames.errors import StoreFailure
from termgames.sharing.codes import encode_day
from termgames.sharing.week import DayResult, SharedDay
from termgames.store import backups, connection, database
from termgames.store import database as writer
from termgames.store.connection import Fault, classify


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
    assert app.session.take_new_fault() == ""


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
    assert status == 1
    assert cause in errors
    assert stored.read_bytes() == before


@pytest.mark.parametrize("cause", ["damaged", "newer termgames", "another program's"])
def test_a_database_that_cannot_be_used_gives_no_backup(cli, stored, tmp_path, cause):
    DAMAGE[cause](stored)
    with pytest.raises(StoreFailure, match=cause):
        backups.back_up(database.Database(str(stored.parent)), str(tmp_path / "backup"))
    assert not (tmp_path / "backup").exists()


def test_a_database_that_has_lost_a_table_is_damaged_and_not_another_programs(cli, stored):
    execute(stored, "DROP TABLE statistics")
    assert "is damaged" in cli("scores")[2]


def test_a_data_folder_that_is_a_file(play, home):
    home.write_text("mine")
    assert_plays_and_tells_once(play("mastermind"), "data folder")
    assert home.read_text() == "mine"


def test_a_read_only_folder_still_shows_old_scores(play, stored, monkeypatch):
    def refuse(path):  # what SQLite says there; permissions would not stop root
        raise sqlite3.OperationalError("unable to open database file")

    for module in database, writer:
        monkeypatch.setattr(module, "open_to_write", refuse)
    app = play("mastermind")
    assert_plays_and_tells_once(app, "read-only")
    assert "Best 100" in play().advance(5000).select("Mastermind").screen


def test_a_disk_that_is_full_from_the_start_is_named(play, home, path, monkeypatch):
    def refuse(path):
        raise sqlite3.OperationalError("database or disk is full")

    home.mkdir()
    path.touch()
    for module in database, writer:
        monkeypatch.setattr(module, "open_to_write", refuse)
    assert_plays_and_tells_once(play("mastermind"), "disk is full")


def test_a_full_disk_loses_nothing_once_there_is_room(play, stored, scores):
    app = play("mastermind")
    sql = app.session.database.write_now(lambda sql: sql)
    sql.execute("PRAGMA max_page_count = 1")
    app.simulation.log += "0 hint\n" * 5000
    assert "disk is full" in solve(app).screen
    sql.execute("PRAGMA max_page_count = 9999")
    app.session.database.close()
    assert len(scores()) == 2


def test_a_score_waits_for_a_lock_to_lift(play, stored, scores, monkeypatch):
    monkeypatch.setattr(database, "TIMEOUT", 0.01)
    with closing(sqlite3.connect(stored, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        app = solve(play("mastermind"))
        assert "Solved" in app.screen
        assert len(scores()) == 1
    app.advance(2000)
    assert len(scores()) == 2
    assert app.deadline is None


def test_a_lock_that_lasts_is_told(play, stored, monkeypatch):
    monkeypatch.setattr(database, "TIMEOUT", 0.01)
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
        terminal = spawn("mastermind", "--attempts", "1")
        if attempt > 1:
            terminal.wait_for("Attempts left").send("1234\r\x0cr" * 100)
        terminal.watch(dice.uniform(0.01, 0.12)).process.send_signal(signal.SIGKILL)
        terminal.wait_exit()
    spawn("mastermind", "--seed", "1").wait_for("Attempts").send(secret_of(1) + ENTER).wait_for(
        "Solved"
    )
    assert execute(path, "PRAGMA integrity_check") == [("ok",)]
    [(rounds, records, uncounted)] = execute(
        path,
        """SELECT count(*), count(round), sum(ranked) - (SELECT total(rounds) FROM statistics)
        FROM rounds LEFT JOIN records ON round = id""",
    )
    assert records == rounds
    assert uncounted == 0


def test_kill_9_keeps_a_guess_that_was_seen_and_a_running_round(spawn, play):
    terminal = spawn("mastermind", "--seed", "1").wait_for("Attempts left")
    terminal.send("1234\r").wait_for("Attempts left 9").process.kill()
    assert len(play("resume").game.turns) == 1
    flags = "--inspect --size 200x9 --speed 9 --length 1"
    terminal = spawn("snake", *flags.split(), answers=False).wait_for("x=39 ").send(RIGHT)
    terminal.wait_until(lambda: re.search(r"x=[7-9]\d", terminal.screen)).process.kill()
    assert play("resume").game.snake.x >= 70 - 2000 // 70


def test_errors_are_told_apart_by_their_code(stored):
    def fault_of(statement):
        with pytest.raises(sqlite3.Error) as caught:
            execute(stored, statement)
        return classify(caught.value)

    assert fault_of("SELECT * FROM unlocks") is fault_of("SELECT full_readonly") is Fault.DAMAGED


def zero_a_page(path):
    [(page,)] = execute(path, "SELECT rootpage FROM sqlite_master WHERE name = 'dailies'")
    with open(path, "r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(bytes(4096))


def replace_with_a_strangers(path):
    path.unlink()
    execute(path, "CREATE TABLE settings (player, name, value)")
    execute(path, "PRAGMA user_version = 1")


@pytest.mark.parametrize(
    ("damage", "cause"), [(zero_a_page, "damaged"), (replace_with_a_strangers, "another program")]
)
def test_faults_that_only_a_close_look_finds_prevent_writing_too(play, stored, damage, cause):
    damage(stored)
    before = stored.read_bytes()
    play().choose("Settings").choose("Theme").session.database.close()
    assert_plays_and_tells_once(play("mastermind"), cause)
    assert stored.read_bytes() == before


def test_a_disk_that_is_full_at_launch_takes_the_round_once_there_is_room(play, stored, scores):
    def refuse(path):
        raise sqlite3.OperationalError("database or disk is full")

    with patch.object(writer, "open_to_write", refuse):
        app = solve(play("mastermind")).advance(3000)
    assert len(scores()) == 1
    assert app.advance(2000).deadline is None
    assert len(scores()) == 2


def test_retries_go_on_after_a_long_lock(play, stored, scores, monkeypatch):
    monkeypatch.setattr(database, "TIMEOUT", 0.01)
    with closing(sqlite3.connect(stored, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        app = solve(play("mastermind")).advance(10_000)
    assert app.advance(2000).deadline is None
    assert len(scores()) == 2


@pytest.mark.parametrize("folder_works", [True, False])
def test_a_round_still_unwritten_at_exit_comes_back_once(
    play, stored, scores, monkeypatch, home, folder_works
):
    monkeypatch.setattr(database, "TIMEOUT", 0.01)
    if not folder_works:
        (home / "unsaved").touch()
    with closing(sqlite3.connect(stored, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        session = solve(play("mastermind")).press("n").session
        session.close()
        assert len(scores()) == 1
    spilled = Path(session.exit_messages["saved"].partition("next start: ")[2])
    assert (home in spilled.parents) == folder_works
    content = spilled.read_bytes()
    assert len(scores()) == 2
    assert not spilled.exists()
    assert spilled.parent.exists() == folder_works
    spilled.parent.mkdir(0o700, exist_ok=True)
    spilled.write_bytes(content)  # as if the program had been killed before it removed the file
    assert len(scores()) == 2


@pytest.mark.parametrize("content", ["", '{"token": "cut', "[]", '{"token": 1}', '{"what": 1}'])
def test_an_unsaved_file_that_cannot_be_read_is_named_and_kept(cli, home, content):
    path = home / "unsaved" / "round.json"
    path.parent.mkdir(0o700, parents=True)
    path.write_text(content)
    status, _output, errors = cli("scores")
    assert status == 0
    assert errors == f"termgames: {path}: this unsaved round or setting cannot be read: remove it\n"
    assert path.read_text() == content


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no modes")
def test_a_round_is_not_taken_from_a_folder_that_others_can_write_to(
    play, stored, scores, monkeypatch, home
):
    monkeypatch.setattr(database, "TIMEOUT", 0.01)
    with closing(sqlite3.connect(stored, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        solve(play("mastermind")).session.close()
    (home / "unsaved").chmod(0o777)
    assert len(scores()) == 1
    (home / "unsaved").chmod(0o700)
    assert len(scores()) == 2


def test_what_version_2_left_in_the_home_folder_is_taken_in(
    play, stored, scores, monkeypatch, home, tmp_path
):
    monkeypatch.setattr(database, "TIMEOUT", 0.01)
    (home / "unsaved").touch()
    with closing(sqlite3.connect(stored, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        solve(play("mastermind")).session.close()
    [path] = tmp_path.glob("termgames-unsaved-*/*.json")
    old_names = path.read_text().replace("visibility", "standing")
    path.write_text(old_names.replace("won_against_people", "beat_people"))
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setenv("TMPDIR", str(tmp_path / "elsewhere"))
    assert len(scores()) == 2


def test_a_setting_that_a_lock_held_back_applies_at_once_and_is_stored_later(
    play, stored, monkeypatch
):
    monkeypatch.setattr(database, "TIMEOUT", 0.01)
    with closing(sqlite3.connect(stored, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        play().choose("Settings").choose("Theme").session.close()
        assert "Colour-blind" in play().choose("Settings").text
    play().close()
    assert execute(stored, "SELECT value FROM settings WHERE name = 'theme'") == [('"colorblind"',)]


@pytest.mark.parametrize(
    "damage",
    [
        *(f"rounds SET {column} = 'x'" for column in ("saved", "score", "seed", "outcome", "day")),
        "rounds SET table_key = '['",
        "rounds SET name = x'ff'",
        "score_tables SET key = '[1]'",
        "statistics SET wins = 'many'",
    ],
)
def test_a_row_damaged_by_hand_is_named(play, cli, stored, damage):
    execute(stored, f"UPDATE {damage}")
    results = cli("scores"), cli("scores", "--json")
    assert any(status == 1 and "damaged row" in errors for status, _, errors in results)
    assert not any("internal" in errors for _, _, errors in results)
    play().choose("Scores").press("tab", "enter", "esc")
    assert "Solved" in solve(play("mastermind")).screen


@pytest.mark.parametrize("damage", ["log = 'x y'", "options = '['", "rules = 'x'", "others = '1'"])
def test_a_record_damaged_by_hand_is_named(cli, stored, damage):
    execute(stored, f"UPDATE records SET {damage}")
    assert cli("replay", "--verify")[::2] == (2, "termgames: that round is damaged\n")


@pytest.mark.parametrize("command", ["open", "roster", "backup"])
def test_a_command_that_a_fault_stops_names_it_once(cli, stored, tmp_path, command):
    result = DayResult("snake", 5, None)
    (tmp_path / "list").write_text("Ana Silva\n")
    argv = {
        "open": ["open", encode_day(SharedDay("ana", "2027-03-01", [result]), bytes(32))],
        "roster": ["arcade", "--roster", tmp_path / "list"],
        "backup": ["arcade", "--backup", tmp_path / "copy"],
    }[command]
    if sys.platform == "win32" and command != "open":
        pytest.skip("Windows has no arcade")
    DAMAGE["damaged"](stored)
    status, _output, errors = cli(*argv)
    assert status == 1
    assert errors.count("the database is damaged") == 1


def test_a_daily_round_that_starts_under_a_lock_counts(play, stored, scores, monkeypatch):
    monkeypatch.setattr(database, "TIMEOUT", 0.01)
    with closing(sqlite3.connect(stored, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        app = play("daily", "mastermind").press(*"1234", "enter")
    assert "Gold" in solve(app.advance(3000)).words
    assert [row["ranked"] for row in scores() if row["daily"]] == [True]


def test_a_daily_round_does_not_start_while_earlier_tries_are_hidden(play, stored, monkeypatch):
    monkeypatch.setattr(database, "TIMEOUT", 0.01)
    Path(f"{stored}.disk").write_text(connection.ROLLBACK)
    app = play()
    with closing(sqlite3.connect(stored, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert "your try is not spent" in app.advance(5000).choose("Today").text


@pytest.mark.parametrize("fault", ["unable to open database file", "database or disk is full"])
def test_a_day_that_cannot_be_saved_yet_is_played_through_and_counts(
    play, stored, scores, fault, monkeypatch
):
    def refuse(path):
        raise sqlite3.OperationalError(fault)

    with patch.object(database, "open_to_write", refuse):
        monkeypatch.setattr("termgames.days.today", lambda: "2027-03-03")
        play("daily").press("up").advance(300).press("q").session.close()
        app = play("daily")
        assert "Paused" in app.screen
        app.press("p").advance(99_000).press("enter")
        assert "Not saved yet" in solve(app, misses=1).words
        assert "Gold" in app.words
        assert "Gold" not in solve(app.advance(999).press("r")).words
        assert app.advance(999).press("enter").simulation.spec.name == "berg"
        app.press("up").advance(600_000).press("enter")
        assert "gold, 150 points" in app.text
        assert "tg1" in app.press("y").terminal.clipboard
        app.session.close()
        assert "gold, 150 points" in play("daily").advance(5000).text
    ranked = {row["game"]: row["score"] for row in scores() if row["daily"] and row["ranked"]}
    assert ranked.keys() == {"snake", "mastermind", "berg"}
    assert ranked["mastermind"] == 150
