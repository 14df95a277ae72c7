import csv
import json
import subprocess

import pytest

from harness.helpers import COMMAND, add_players, solve
from termgames import days
from termgames.i18n import place_among


def test_a_shared_table_has_a_row_for_each_player_scrolls_and_refreshes(visit):
    for misses in 5, 3, 4:
        app = solve(visit("one", "mastermind", "--puzzle"), misses)
    assert "1st of 1" in app.words
    assert app.press("t").screen.count(" 1 one") == app.screen.count(" one ") == 1
    add_players(app.session.database, 39, like_round=2)
    assert "23rd of 40" in app.advance(2000).screen
    assert "p38" not in app.screen
    assert "23rd of 40" in app.press("end").screen
    assert "40 p38" in app.screen


def test_a_removed_best_gives_its_row_to_the_next(visit):
    for misses in 5, 3:
        app = solve(visit("one", "mastermind", "--puzzle"), misses)
    app.session.rounds.remove_score(2)
    assert [row.score for row in app.session.scores.top(app.top._round.table)] == [5000]


@pytest.mark.parametrize(
    ("place", "words"), [(1, "1st"), (2, "2nd"), (11, "11th"), (23, "23rd"), (112, "112th")]
)
def test_places(place, words):
    assert place_among(place, 200) == f"{words} of 200"


@pytest.fixture
def week(visit, monkeypatch):
    for day, misses in ("01", (1, 2, 2)), ("03", (4, 1)), ("08", (1,)):
        monkeypatch.setattr(days, "today", lambda day=day: f"2027-03-{day}")
        for name, count in zip(("-1", "two", "three"), misses, strict=False):
            solve(visit(name, "daily", "mastermind", max_rounds=1), count)


@pytest.mark.usefixtures("week")
def test_the_league_adds_up_places_for_any_dates(cli, ask, visit):
    def table(*flags):
        rows = json.loads(cli("standings", "--json", *flags)[1])
        return [(row["place"], row["name"], row["points"]) for row in rows]

    assert table() == [(1, "-1", 1)]
    assert table("--until", "2027-03-07") == [(1, "-1", 4), (1, "two", 4), (3, "three", 2)]
    assert table("--since", "2027-03-02") == [(1, "-1", 2), (1, "two", 2)]
    assert cli("standings", "--since", "March")[0] == 2


@pytest.mark.usefixtures("week")
def test_only_the_administrator_gets_identities_and_no_name_is_a_formula(cli, ask):
    [row] = csv.DictReader(cli("standings", "--csv")[1].splitlines())
    assert row["name"] == "'-1"
    assert row["id"] == "2"
    assert row["fingerprint"] == "SHA256:-1"
    assert "ID 2 SHA256:-1" in cli("standings")[1]
    for flags in [], ["--json"], ["--csv"]:
        assert "SHA256" not in ask("two", "standings", *flags)[1]


def test_a_removed_score_takes_its_league_points_with_it(visit, cli):
    for name in "one", "two":
        app = solve(visit(name, "daily", "mastermind"))
    app.session.rounds.remove_score(2)
    assert [row["name"] for row in json.loads(cli("standings", "--json")[1])] == ["one"]


def test_excel_gets_utf16_with_tabs(visit, piped):
    solve(visit("Zoë", "daily", "mastermind"))
    argv = "standings", "--since", "2027-03-01", "--until", "2027-03-01", "--csv"
    expected = "\ufeff" + piped(*argv).stdout.replace(",", "\t").replace("\n", "\r\n")
    output = subprocess.run([*COMMAND, *argv, "--excel"], capture_output=True).stdout
    assert "Zoë" in expected
    assert output == expected.encode("utf-16-le")
    assert piped("standings", "--excel").returncode == 2


@pytest.mark.usefixtures("week")
def test_a_visitor_is_shown_how_last_week_ended(visit):
    app = visit("three")
    assert "goes to -1, two, with 4 points" in app.text
    assert "3 three 2" in app.text
