"""A table means something."""

import re
import sys
import time

import pytest

from harness.helpers import copy_first_round, solve
from termgames.days import today
from termgames.store.players import Players, clean_name


def test_only_the_first_try_at_the_daily_round_counts_and_is_shared(play, cli, scores):
    app = solve(play("daily", "mastermind"), misses=10).advance(999).press("r")
    assert "Not ranked" in solve(app).words
    share = cli("daily", "--share")[1]
    assert " 0 points" in share
    assert "not solved" in share
    assert [(row["score"], row["ranked"]) for row in scores()] == [(100, False), (0, True)]


@pytest.mark.parametrize(("flags", "keys"), [(["--seed", "1"], []), ([], ["t", "t"])])
def test_a_chosen_seed_or_a_hint_stays_off_tables_and_bests(play, scores, cli, flags, keys):
    app = solve(play("mastermind", *flags).press(*keys))
    assert "Not ranked" in app.words
    assert "New best" not in app.screen
    assert "Best" not in play("mastermind").screen
    assert [row["ranked"] for row in scores()] == [False]
    assert "tester" not in cli("scores")[1]


def test_every_table_stays_reachable_and_the_standard_one_comes_first(play, cli):
    solve(play("mastermind"))
    for attempts in range(20, 52):
        solve(play("mastermind", "--attempts", str(attempts))).session.close()
    text = cli("scores")[1]
    assert text.startswith("Mastermind: Standard")
    assert text.count("Your best") == 33
    app = play().choose("Scores").press("tab")
    assert " Solo " in app.screen
    assert " Attempts 20 " in app.press("t", "end", "enter").screen


def test_a_table_goes_with_its_last_score(play):
    session = solve(play("mastermind", "--pegs", "3")).session
    Players(session.database).register("SHA256:x", "other")
    session.database.write_now(lambda sql: sql.execute("UPDATE rounds SET player = 2"))
    Players(session.database).remove(Players(session.database).called("other"))
    assert session.scores.tables("mastermind") == []


@pytest.mark.skipif(sys.platform == "win32", reason="needs tzset")
def test_the_day_is_the_players_own(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(time, "time", lambda: 1_803_859_200 + 3600)  # 01:00 UTC on 1 March 2027
        patch.setenv("TZ", "BRT3")
        time.tzset()
        day = today()
    time.tzset()
    assert day == "2027-02-28"


def test_neither_discarding_nor_a_hint_keeps_a_run_of_wins(play):
    statistics = solve(play("mastermind")).session.statistics
    play("mastermind").press(*"1234", "enter", "q")
    play().choose("Continue").press("d").choose("Yes")
    assert statistics.totals("mastermind") == (2, 1, 0, 1)
    solve(play("mastermind"))
    solve(play("mastermind").press("t"))
    assert statistics.totals("mastermind").streak == 0


def test_a_clock_set_back_changes_no_order(play, scores, monkeypatch):
    play("snake").press("up", "q")
    solve(play("mastermind"))
    monkeypatch.setattr(time, "time", lambda: 86_400.0 * 400)
    play("berg").press("enter", "q")
    assert play("resume").simulation.spec.name == "berg"
    assert "Place 1" in solve(play("mastermind")).words
    assert [row["id"] for row in scores() if row["game"] == "mastermind"] == [2, 4]


def test_a_daily_round_is_found_behind_any_number_of_newer_ones(play):
    database = play("daily", "mastermind").press(*"1234", "enter", "q").session.database
    query = """INSERT INTO rounds (player, name, game, table_key, seed, saved,
        sequence) VALUES (1, '', 'snake', '["snake", 1, null, {}]', 1, 1, 99)"""
    database.write_now(lambda sql: [sql.execute(query) for _ in range(250)])
    assert len(play("daily", "mastermind").game.turns) == 1


@pytest.mark.parametrize(
    "name", ["अनिल", "สมศักดิ์", "علی\u200cرضا", "Gal·la", "山田・太郎", "N'Dour"]
)
def test_real_names_are_accepted(name):
    assert clean_name(name) == name


@pytest.mark.parametrize(("columns", "dated"), [(46, 0), (80, 2)])
def test_a_list_dates_all_of_its_rows_or_none(play, columns, dated):
    play("snake", "--mode", "classic").press("up").advance(9000)
    solve(play("mastermind", "--attempts", "12"))
    rows = play(size=(columns, 19)).choose("Replays").screen.splitlines()[2:4]
    assert sum(bool(re.search(r"\d\d:\d\d", row)) for row in rows) == dated


def test_replays_lists_every_round(play):
    copy_first_round(solve(play("mastermind")).session.database, 450)
    app = play().choose("Replays")
    app.press(*["pagedown"] * 30)
    assert app.top.cursor == 300
    assert len(app.top.rows) == 451
    for key in "end", "up":
        assert play().choose("Replays").press(key).top.cursor == 450
