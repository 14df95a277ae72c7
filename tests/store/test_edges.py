"""The exact edges of the store's limits and figures."""

import os
import time
from contextlib import closing

import pytest

from harness.helpers import solve
from termgames.drawing.style import MAX_SCALE
from termgames.errors import BadInput
from termgames.store.connection import connect
from termgames.store.database import Database
from termgames.store.players import Players, clean_name
from termgames.store.rounds import TableKey, seating_of, select
from termgames.store.settings import SCALE


def test_a_name_has_sixteen_columns_and_twice_as_many_letters_at_most():
    assert clean_name("a" * 16) == "a" * 16
    with_marks = "x\N{COMBINING TILDE}" * 16
    assert clean_name(with_marks) == with_marks
    for name in "a" * 17, with_marks + "\N{COMBINING TILDE}":
        with pytest.raises(BadInput):
            clean_name(name)


def test_only_the_largest_scale_is_called_no_limit():
    assert SCALE.show(MAX_SCALE) == "no limit"
    assert SCALE.show(2) == "2"


def test_arrivals_are_counted_for_one_origin_and_for_all(play):
    database = play().session.database
    rows = [(time.time() - 1, origin) for origin in ("here", "there", "there")]
    database.write_now(lambda sql: sql.executemany("INSERT INTO arrivals VALUES (?, ?)", rows))
    assert Players(database).arrivals("here") == (1, 3)


def test_the_score_above_is_the_next_better_one_on_the_table(play):
    for misses in 0, 2:
        app = solve(play("mastermind", "--puzzle"), misses)
    table = app.top._round.table
    best = app.session.scores.best(table)
    assert app.session.scores.score_above(table, app.game.score) == best
    assert app.session.scores.score_above(table, best) is None


def test_a_printed_table_has_the_top_ten(play, cli):
    for _count in range(11):
        solve(play("mastermind", "--puzzle"))
    assert cli("scores")[1].count("tester") == 10


def test_a_table_whose_key_was_edited_by_hand_still_has_a_name(play):
    class Broken:
        def describe(self, settings):
            raise AttributeError

    assert TableKey("snake", 1, None, {"level": 7}).label(Broken()) == '{"level": 7}'


def test_a_match_that_was_cut_short_is_in_no_tally(play):
    session = solve(play("mastermind")).session
    for token, count in ("whole", 1), ("one-cut", 0):
        query = "UPDATE rounds SET kind = 'match', token = ?"
        session.database.write_now(lambda sql: sql.execute(query, (token,)).fetchall())  # noqa: B023
        assert len(session.rounds.matches()) == count


def test_a_large_database_is_checked_whole_only_once_a_day(play, monkeypatch, home):
    monkeypatch.setattr("termgames.store.database.SMALL_BYTES", 0)
    checks = []
    monkeypatch.setattr("termgames.store.database.check_whole", checks.append)
    for hours_ago, expected in (None, 1), (23, 1), (25, 2):
        if hours_ago:
            os.utime(home / "termgames.db.checked", (time.time() - 3600 * hours_ago,) * 2)
        with closing(Database(str(home))) as database:
            database.check_writable()
        assert len(checks) == expected


def test_sqlite_itself_never_waits_for_a_lock_as_a_frame_would_wait_with_it():
    with closing(connect(":memory:")) as connection:
        assert connection.execute("PRAGMA busy_timeout").fetchall() == [(0,)]


def test_a_stored_match_names_the_other_people_and_no_computer(play):
    app = play("snake", "--players", "2", "--rivals", "1", "--heats", "1")
    app.press("enter").advance(60_000)
    [listing] = select(app.session.database, "")
    app.session.database.write_now(
        lambda sql: sql.execute("""UPDATE records SET options = '{"names": ["ana", "bia"]}'""")
    )
    assert [name for name, _outcome in seating_of(app.session.database, listing)] == ["bia", ""]
