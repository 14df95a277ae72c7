"""A daily round's medals: what earns one, how they show, and what must not cost one."""

import sqlite3
import time
from contextlib import closing

import pytest

from harness.helpers import feed, new_run, solve, solve_puzzle
from harness.players import daily
from termgames import days
from termgames.arcade.visit import Visit, VisitLimits
from termgames.games import berg, snake

MONDAY = "2027-03-01"
TUESDAY = "2027-03-02"


@pytest.fixture
def on(monkeypatch):
    return lambda day: monkeypatch.setattr(days, "today", lambda: day)


def test_a_lost_race_earns_no_medal_whatever_it_scores(play):
    app = play("daily", "berg").press("enter", "enter")
    app.game.score = 10**6
    assert "No medal A medal needs a win" in app.advance(600_000).words
    assert "gold" not in play().select("Today").text


def test_a_days_stages_end_after_three_minutes_and_its_tour_after_ten_heats():
    stages = new_run(snake.SPEC, **snake.SPEC.daily[3].choices)
    stages.act("right")
    stages.game._place_food = lambda: None
    stages.game.food = None
    stages.advance(600_000)
    assert stages.game.cause == "time"
    assert stages.now // 1000 == 180
    tour = daily.play(berg.SPEC, berg.SPEC.daily[1], is_planner=False, seed=1)
    assert tour.game.tally == 10
    assert tour.game.outcome == "win"


def test_the_next_medal_is_in_sight_and_passing_one_is_news(play, on):
    on(TUESDAY)
    bronze, silver, _gold = snake.SPEC.daily[1].targets
    app = play("daily", "snake")
    feed(app.simulation, 1)
    app.top._tips._unseen.clear()
    assert f"Bronze: {bronze - app.game.score} points to go" in app.draw().screen
    app.game.score = bronze
    assert app.draw().screen.splitlines()[0].strip() == "Bronze!"
    app.top._last_tick += 3000
    assert app.top.round.aim(app.top._scene.view, 10**9).text == (
        f"Silver: {silver - bronze} points to go"
    )


def test_mastermind_counts_the_guesses_that_are_left_for_a_medal(play):
    app = play("daily", "mastermind")
    app.top._tips._unseen.clear()
    assert "bronze 10 guesses, silver 6 guesses, gold 4 guesses" in app.screen
    assert "Gold: 3 guesses left" in app.press(*"1111", "enter").screen
    for guess in "2222", "3333", "4444":
        app.press(*guess, "enter")
    assert "Gold is out of reach" in app.screen
    assert "Silver: 2 guesses left" in app.advance(3000).draw().screen
    assert "Silver" in solve(app, misses=1).words


@pytest.mark.parametrize(
    ("misses", "medal"), [(0, "Gold"), (1, "Silver"), (2, "Bronze"), (3, "No")]
)
def test_a_puzzles_medal_follows_its_tries_however_long_they_take(play, on, misses, medal):
    on(TUESDAY)
    app = play("daily", "mastermind").advance(900_000)
    given = {"".join(str(peg + 1) for peg in turn.guess) for turn in app.game.turns}
    secret = "".join(str(peg + 1) for peg in app.game.secret)
    wrong = [
        each for each in ("1234", "2345", "3456", "4561", "5612") if each not in {*given, secret}
    ]
    for guess in *wrong[:misses], secret:
        app.press(*guess, "enter")
    assert f" {medal} " in app.words


def test_mondays_puzzle_is_easier_than_saturdays(play, on):
    monday = play("daily", "snake").game.par
    on("2027-03-06")
    assert play("daily", "snake").game.par >= monday + 8


@pytest.mark.parametrize(
    ("game", "keys"), [("mastermind", "t"), ("snake", "t"), ("berg", ["enter", "x"])]
)
def test_help_asks_before_it_costs_the_medal(play, game, keys):
    app = play("daily", game)
    round = app.top.round
    assert "costs this round's medal" in app.press(*keys).text.replace("│ ", "") + app.words
    app.press("enter")
    assert not round.simulation.game.assisted
    app.press(keys[-1]).choose("Yes")
    assert round.simulation.game.assisted


def test_a_round_that_earns_no_medal_gives_a_hint_at_once(play):
    assert play("mastermind").press("t").game.assisted


def test_a_run_that_crosses_midnight_counts_for_the_day_on_which_it_began(play, cli, on, scores):
    app = solve_puzzle(play("daily"))
    on(TUESDAY)
    assert cli("daily", "--share")[1].startswith(f"termgames {MONDAY}")
    assert "Gold" in solve(app.advance(999).press("enter")).words
    assert [(row["daily"], row["ranked"]) for row in scores()] == [(MONDAY, True)] * 2


def test_an_hour_after_its_latest_round_yesterday_is_over(play, cli, on, monkeypatch):
    app = solve_puzzle(play("daily"))
    on(TUESDAY)
    later = time.time() + 3601
    monkeypatch.setattr(time, "time", lambda: later)
    assert cli("daily", "--share")[0] == 1
    assert "Not ranked" in solve(app.advance(999).press("enter")).words


def test_in_an_arcade_the_new_day_follows_midnight(play, on):
    app = play("daily", venue=Visit(["SHA256:one"], VisitLimits())).press(*"one", "enter")
    solve_puzzle(app)
    on(TUESDAY)
    assert app.advance(999).press("enter").top.round.day == TUESDAY


def test_a_puzzle_can_wait_until_the_other_rounds_are_played(play):
    app = play("daily")
    first_step = next(way for way in ("up", "down", "left", "right") if app.press(way).game.moves)
    assert "p later" in app.screen, first_step
    solve(app.press("p").choose("Later")).advance(999).press("enter")
    assert app.simulation.spec.name == "berg"
    app.press("up").advance(600_000).press("enter")
    assert app.simulation.spec.name == "snake"
    assert app.game.moves == 1


def test_giving_up_ends_a_round_and_leads_on(play):
    app = play("daily").press("p").choose("Give up").choose("Yes")
    assert "Given up" in app.words
    assert app.advance(999).press("enter").simulation.spec.name == "mastermind"


def test_a_medal_of_an_earlier_edition_stays_as_it_was(play, home):
    """A score of 50 was a bronze on that Monday, and would be a silver now."""
    solve(play("daily", "mastermind"), misses=5).session.close()
    assert "silver, 50 points" in play().select("Today").text
    with closing(sqlite3.connect(next(home.glob("*.db")))) as sql, sql:
        sql.execute("""UPDATE rounds SET table_key = replace(table_key, '"edition": 2', '')""")
    today = play().select("Today").text
    assert "the classic board" in today
    assert "bronze, 50 points" in today
