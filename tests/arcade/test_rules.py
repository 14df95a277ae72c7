"""What changes for a visitor, on the fake terminal."""

import json

import pytest

from harness.helpers import solve
from termgames import days
from termgames.arcade.visit import Visit, VisitLimits
from termgames.engine.spec import DAILY_EDITION
from termgames.errors import Failure


def test_names_are_unique_short_and_harmless(play, visit):
    visit("Zoé")
    app = play(venue=Visit(["SHA256:other"], VisitLimits()))
    for name, complaint in (
        ("zoe", "taken"),
        ("", "1 to 16"),
        ("x" * 17, "1 to 16"),
        ("[2J", "only"),
    ):
        assert complaint in app.press(*name, "enter").screen
        app.press(*["backspace"] * 17)


def test_settings_and_rounds_follow_the_key_and_no_other(visit, ask):
    visit("one").choose("Settings").choose("ASCII only")
    visit("one", "mastermind").press("t", "q")
    mine = visit("one")
    other = visit("two")
    assert "Continue" in mine.screen
    assert mine.screen.isascii()
    assert "Continue" not in other.screen
    assert not other.screen.isascii()
    assert ask("two", "replay", "1", "--verify")[0] == 2


def test_tables_are_shared_and_watchable_but_chosen_seeds_stay_off(visit, ask):
    solve(visit("one", "mastermind"), misses=1)
    assert "Not ranked" in solve(visit("one", "mastermind", "--seed", "1")).words
    app = solve(visit("two", "mastermind"), misses=2).press("t")
    assert [row["player"] for row in json.loads(ask("two", "scores", "--json")[1])] == [
        "one",
        "two",
    ]
    assert "Replay: one" in app.press("enter").screen
    assert ask("two", "replay", "2", "--verify")[0] == 2


def test_a_guest_leaves_nothing_behind(visit):
    database = visit("one").session.database
    before = list(database.connect().iterdump())
    app = visit(None).choose("Settings").choose("Theme").press("esc").choose("Mastermind")
    solve(app).advance(999).press("enter", "t", "q")
    assert "Daily" not in app.screen
    assert list(database.connect().iterdump()) == before
    with pytest.raises(Failure, match="guests"):
        visit(None, "daily", "snake")


def test_the_daily_round_is_secret_until_the_day_is_over(visit, ask, monkeypatch):
    app = solve(visit("one", "daily", "mastermind"))
    seed = app.simulation.seed
    assert seed == visit("two", "daily", "mastermind").simulation.seed
    assert seed != days.public_seed("mastermind", days.today(), DAILY_EDITION)
    assert "Seed hidden" in app.screen
    assert "stay hidden" in app.press("v").screen
    assert "stay hidden" in ask("two", "replay", "1", "--verify")[2]
    assert str(seed) not in ask("two", "scores", "--json")[1]

    monkeypatch.setattr(days, "today", lambda: "2999-01-01")
    assert ask("two", "replay", "1", "--verify")[0] == 0
    assert str(seed) in ask("two", "scores", "--json")[1]
    assert "Not ranked" in solve(visit("two", "resume")).words


def test_only_the_first_try_counts_however_it_ends(visit, scores):
    visit("one", "daily", "mastermind").press("q")
    app = solve(visit("one", "daily", "mastermind"), misses=3)
    assert "Not ranked" in solve(app.advance(999).press("r")).words
    visit("two", "daily", "mastermind").press("q")
    visit("two").choose("Continue").press("d").choose("Yes")
    solve(visit("two", "daily", "mastermind"))
    assert [(row["player"], row["score"]) for row in scores()] == [("one", 70)]


def test_a_second_terminal_is_a_second_try(visit, scores):
    first = visit("one", "daily", "mastermind")
    visit("one", "daily", "mastermind").press("t").choose("Yes")
    solve(first, misses=1)
    assert scores() == []


def test_the_cap_drops_the_oldest_rounds_that_are_on_no_table(visit):
    for _ in range(10):
        solve(visit("one", "mastermind"))
    for misses in 1, 2, 3, 4, 5:
        app = solve(visit("two", "mastermind", "--puzzle", max_rounds=3), misses)
    assert [row.score for row in app.session.rounds.finished()] == [5000, 6000, 9000]
    assert len(visit("one").session.rounds.finished()) == 10


def test_an_idle_visitor_is_saved_and_shown_out(visit):
    app = visit("one", "mastermind").advance(599_000).press("t").advance(599_000)
    assert app.running
    assert not app.advance(2000).running
    assert visit("one", "resume").game.assisted


def test_the_administrators_tools(visit, cli, scores, tmp_path, monkeypatch):
    pytest.importorskip("fcntl", reason="an arcade needs POSIX")
    for name in "one", "two", "two":
        solve(visit(name, "mastermind"))
    assert cli("arcade", "--players")[1] == "SHA256:one one\nSHA256:two two\n"
    (tmp_path / "copy").mkdir()
    assert cli("arcade", "--backup", tmp_path / "copy/termgames.db")[0] == 0
    assert cli("arcade", "--remove-player", "ONE")[0] == cli("arcade", "--remove-score", 2)[0] == 0
    assert cli("arcade", "--remove-player", "one")[0] == cli("arcade", "--remove-score", 2)[0] == 2
    assert [row["id"] for row in scores()] == [3]
    monkeypatch.setenv("TERMGAMES_HOME", str(tmp_path / "copy"))
    assert len(scores()) == 3


def test_a_daily_round_left_open_past_midnight_is_late(visit, scores, monkeypatch):
    app = visit("one", "daily", "mastermind")
    monkeypatch.setattr(days, "today", lambda: "2999-01-01")
    assert "Not ranked" in solve(app).words
    assert scores() == []
