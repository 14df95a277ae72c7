"""Tables are fair."""

import re
import sqlite3
from contextlib import closing

import pytest

from harness.helpers import add_players, give_up, solve
from termgames.arcade.visit import Visit, VisitLimits
from termgames.errors import Failure
from termgames.store import database


@pytest.fixture
def visitor(play):
    def visitor(*argv, name="one"):
        app = play(*argv, venue=Visit([f"SHA256:{name}"], VisitLimits()))
        return app.press(*name, "enter") if "Welcome" in app.screen else app

    return visitor


@pytest.mark.parametrize(
    ("argv", "keys", "on_board"),
    [
        (["mastermind", "--puzzle"], ["p"], "○"),
        (["berg"], ["enter", "p"], "•_•"),
        (["berg"], ["enter", "?", "esc"], "•_•"),
        (["daily", "berg"], ["enter", "r"], "•_•"),
    ],
)
def test_the_board_is_hidden_while_a_clock_that_counts_stands_still(play, argv, keys, on_board):
    app = play(*argv)
    assert on_board in app.screen
    assert on_board not in app.press(*keys).screen
    assert on_board in app.press("esc").screen


def test_a_round_that_no_clock_ranks_stays_in_sight(play):
    assert "┴┬" in play("snake", "--mode", "practice").press("up", "p").screen
    assert "Attempts" not in play("mastermind", "--puzzle").press("p").screen
    assert "?" in play("mastermind").press("p").screen.splitlines()[2]


@pytest.mark.parametrize(("pauses", "is_marked"), [(1, False), (30, True)])
def test_heavy_pausing_is_marked(visitor, scores, pauses, is_marked):
    app = visitor("daily", "berg").press("enter", "enter")
    for _pause in range(pauses):
        app.press("p", "p").advance(1520)
    table = give_up(app).advance(999).press("t").screen
    assert ("often paused" in table) == is_marked
    assert scores()[0]["paused"] == is_marked


def test_a_long_pause_in_a_timed_puzzle_is_marked(play, scores):
    solve(play("mastermind", "--puzzle").press("p").advance(60_000).press("p"))
    assert scores()[0]["paused"]


def test_leaving_a_daily_puzzle_unplayed_does_not_set_its_clock_back(visitor, monkeypatch):
    monkeypatch.setattr("termgames.days.today", lambda: "2027-03-02")
    visitor("daily", "mastermind").advance(90_000).press("q")
    assert solve(visitor("daily", "mastermind")).game.seconds == 90


def test_an_arcade_starts_no_try_that_it_cannot_record(visitor, home, scores, monkeypatch):
    monkeypatch.setattr(database, "TIMEOUT", 0.01)
    app = visitor().advance(999)
    with closing(sqlite3.connect(home / "termgames.db", isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "your try is not spent" in app.choose("Today").text
        with pytest.raises(Failure, match=r"locked.*your try is not spent"):
            visitor("daily", "mastermind")
    assert "Gold" in solve(visitor("daily", "mastermind")).words
    assert [row["ranked"] for row in scores()] == [True]


def test_equal_scores_share_a_place(visitor, cli):
    for name, misses in ("a", 0), ("b", 0), ("c", 1):
        app = solve(visitor("mastermind", name=name), misses)
        assert ("3rd of 3" if misses else "1st of") in app.words
    assert re.findall(r"(\d) [abc] ", app.press("t").screen) == ["1", "1", "3"]
    assert re.findall(r"(\d)\. [abc] ", cli("scores")[1]) == ["1", "1", "3"]


def test_a_tie_keeps_its_place_across_the_pages_of_a_table(visitor):
    app = solve(visitor("mastermind"))
    database = app.session.database
    scores = app.session.scores
    add_players(database, 20, like_round=1)
    database.write_now(lambda sql: sql.execute("UPDATE rounds SET score = id / 3"))
    (table,) = scores.tables("mastermind")
    rows = [row for skip in range(0, 24, 4) for row in scores.top_with_places(table, skip, 4)]
    assert len(rows) == 21
    for place, listing in rows:
        assert place == 1 + sum(other.score > listing.score for _place, other in rows)


def test_undo_brings_back_what_a_restart_threw_away(play):
    app = play("snake", "--mode", "puzzle", "--level", "two-doors")
    for way in "up", "right", "down", "left", "up":
        app.press(way)
    position = app.game.position
    moves = app.game.moves
    assert moves > 1
    assert app.press("r").game.moves == 0
    assert app.press("u").game.position == position
    assert app.game.moves == moves
