"""The exact edges of the store's limits and figures."""

import time

import pytest

from harness.helpers import solve
from termgames.drawing.style import MAX_SCALE
from termgames.errors import BadInput
from termgames.store.players import Players, clean_name
from termgames.store.rounds import TableKey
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
