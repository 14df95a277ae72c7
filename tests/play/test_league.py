"""What counts for a medal and in the league, and on which day."""

import json

import pytest

from harness.group_chat import encode_with_moves
from harness.helpers import new_run, solve
from termgames import days
from termgames.engine.spec import DAILY_EDITION
from termgames.games import mastermind
from termgames.games.mastermind.codes import spell
from termgames.sharing import codes
from termgames.sharing.week import DayResult, SharedDay

MONDAY = "2027-03-01"


def message(day, score=9, name="ana", record=None, edition=DAILY_EDITION):
    content = SharedDay(name, day, [DayResult("mastermind", score, record, edition)])
    encode = encode_with_moves if record else codes.encode_day
    return encode(content, name.encode().ljust(32))


def rounds(cli, *flags):
    return sum(row["rounds"] for row in json.loads(cli("standings", "--json", *flags)[1]))


@pytest.mark.parametrize("has_hint", [False, True])
def test_a_friends_round_counts_only_without_a_hint(cli, has_hint):
    run = new_run(mastermind.SPEC, days.public_seed("mastermind", MONDAY, 1))
    if has_hint:
        run.act("hint")
    run.act(f"guess {spell(run.game.secret)}")
    _status, _output, errors = cli("open", message(MONDAY, run.game.score, record=run.record()))
    assert ("a round with a hint does not count" in errors) is has_hint
    assert rounds(cli) == (0 if has_hint else 1)


@pytest.mark.parametrize(("day", "status"), [("2027-03-02", 0), ("2027-03-03", 2)])
def test_a_friend_may_be_one_day_ahead_and_no_more(cli, day, status):
    assert cli("open", message(day))[0] == status


def test_a_try_that_is_not_ranked_earns_no_medal(play, cli):
    solve(play("daily", "mastermind").press("t").choose("Yes"))
    assert "gold" not in cli("daily", "--share")[1]
    app = play().select("Today")
    assert "100 points" in app.text
    assert "gold" not in app.text


def test_a_week_runs_from_monday_to_sunday(play, cli, monkeypatch):
    monkeypatch.setattr(days, "today", lambda: "2027-03-08")
    cli("open", *(message(day) for day in ("2027-02-28", MONDAY, "2027-03-07", "2027-03-08")))
    assert rounds(cli, "--until", "2027-03-07") == 2
    assert days.sunday_of(MONDAY) == days.sunday_of("2027-03-07") == "2027-03-07"
    league = play().select("Today").press("right").choose("Friends")
    assert "Rounds: 1." in league.text
    assert "Rounds: 2." in league.press("left").text


def test_results_of_two_editions_are_never_compared(play, cli):
    solve(play("daily", "mastermind"), misses=3)
    cli("open", message(MONDAY, 100, "old", edition=1), message(MONDAY, 100, "newer", edition=3))
    rows = json.loads(cli("standings", "--json")[1])
    assert {row["name"]: row["points"] for row in rows} == {"tester": 1, "old": 1, "newer": 1}
    assert "other version" in play().select("Today").press("right").screen


def test_a_message_of_the_first_edition_is_checked_on_its_own_board(cli):
    run = new_run(mastermind.SPEC, days.public_seed("mastermind", MONDAY, 1))
    run.act(f"guess {spell(run.game.secret)}")
    assert cli("open", message(MONDAY, 100, record=run.record(), edition=1))[0] == 0
    assert json.loads(cli("standings", "--json")[1])[0]["checked"] == 1


def test_an_old_message_whose_moves_do_not_give_its_score_is_refused(cli):
    run = new_run(mastermind.SPEC, days.public_seed("mastermind", MONDAY, 1))
    run.act(f"guess {spell(run.game.secret)}")
    status, _output, error = cli("open", message(MONDAY, 9999, record=run.record()))
    assert status == 2
    assert "score is not true" in error


def test_a_round_with_no_score_earns_no_point_and_is_no_first(cli):
    cli("open", message(MONDAY, 0, "ana"), message(MONDAY, 0, "bia"))
    rows = json.loads(cli("standings", "--json")[1])
    assert [(row["points"], row["firsts"], row["rounds"]) for row in rows] == [(0, 0, 1)] * 2
