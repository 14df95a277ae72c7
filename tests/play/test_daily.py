import json
import re
from contextlib import closing

import pytest

from harness.driver import Driver
from harness.evening import Login
from harness.helpers import solve, solve_puzzle, whole_day
from termgames import days
from termgames.arcade.visit import Visit, VisitLimits
from termgames.engine.spec import DAILY_EDITION
from termgames.games import GAMES
from termgames.games.snake import puzzle_search as search
from termgames.terminal.events import Paste
from tests.ui.test_sizes import LOOKS, at_every_size


@pytest.fixture
def on_day(monkeypatch):
    return lambda day: monkeypatch.setattr(days, "today", lambda: f"2027-03-{day:02}")


def test_it_is_the_same_for_everyone_that_day(play, on_day):
    play().select("Mastermind").press("o").select("Pegs").press("right")
    run = play().select("Today").press("right").choose("Mastermind").simulation
    assert run.seed == days.public_seed("mastermind", "2027-03-01", DAILY_EDITION)
    assert run.options["pegs"] == 4
    on_day(8)
    assert play("daily", "mastermind").simulation.seed != run.seed


@pytest.mark.parametrize("spec", GAMES, ids=lambda spec: spec.name)
def test_it_changes_through_the_week_and_says_how(play, on_day, spec):
    week = []
    for day in range(1, 8):
        on_day(day)
        app = play().select("Today").press("right").select(spec.title)
        assert spec.daily[(day - 1) % len(spec.daily)].text in app.words
        week.append(repr(app.press("enter").simulation.options))
    assert len(set(week)) >= min(6, len(spec.daily))


@pytest.mark.parametrize("day", [1, 6, 8])
def test_a_daily_puzzles_par_is_proved(play, on_day, day):
    on_day(day)
    app = play("daily", "snake")
    steps = search.solve(app.game.puzzle, app.game.position).steps
    assert app.press(*steps).game.score == 3
    assert app.game.par == len(steps)
    assert f"{len(steps)} moves, par {len(steps)} in Snake" in app.press("y").terminal.clipboard


def test_the_menu_shows_what_is_done_and_the_streak(play, on_day):
    for day, streak in (1, 1), (2, 2), (2, 2), (3, 3), (5, 1):
        on_day(day)
        solve(play("daily", "mastermind"), misses=1)
        screen = play().screen
        assert f"streak {streak}" in screen
        assert "·●·" in screen
    on_day(6)
    assert "streak 1" in play().screen
    assert "·●·" not in play().screen


def test_giving_up_extends_no_streak(play):
    app = play("daily", "snake").press("p").choose("Give up").choose("Yes")
    assert app.session.dailies.streak("2027-03-01") == 0


@pytest.fixture
def message(tmp_path):
    """A friend's message of the day."""

    def of(name, home=None, **how):
        with closing(Driver(tmp_path / (home or name), "daily", venue=Login(name))) as app:
            return whole_day(app, **how).press("y").terminal.clipboard

    return of


def league(cli, *flags):
    rows = json.loads(cli("standings", "--json", *flags)[1])
    return {row["name"]: (row["points"], row["rounds"], row["checked"]) for row in rows}


def test_today_is_one_run_with_targets_that_ends_on_one_screen(play):
    app = play().choose("Today")
    assert "bronze any solution, silver near par, gold par" in app.screen
    text = whole_day(app).text
    assert re.search(r"streak 1 .* gold, 90 points .* next day comes in \d+ h \d+ min", text)
    assert type(play("daily").top) is type(play().choose("Today").top) is type(app.top)


def test_the_run_passes_over_what_has_been_played(play):
    solve(play("daily", "mastermind"))
    app = solve_puzzle(play("daily")).advance(999).press("enter")
    assert app.simulation.spec.name == "berg"


@pytest.mark.parametrize("spec", GAMES, ids=lambda spec: spec.name)
def test_every_days_targets_rise(spec):
    assert all(0 < low < middle < high for low, middle, high in (t.targets for t in spec.daily))


def test_the_message_gives_nothing_away_and_is_printed_too(play, cli):
    assert cli("daily", "--share")[0] == 1
    app = whole_day(play("daily")).press("y")
    text, _space, code = app.terminal.clipboard.rpartition(" ")
    assert re.search("🥇 Mastermind: solved on guess 2, 90 points, gold\n[🟩🟨]{4} 🟩{4}\n", text)
    assert text.endswith("termgames open")
    assert code[:3] == "tg1"
    assert [*app.session.exit_messages.values()] == [cli("daily", "--share")[1][:-1]]


def test_a_stretch_of_chat_puts_friends_in_the_league_once(play, cli, message):
    chat = f"[9:01] ana: {message('ana')}\nlol\n> {message('bia', misses=0, gives_up=True)} ok?"
    app = whole_day(play("daily")).press(Paste(chat))
    assert re.search(r"ana 3 90 0 5 5 .*tester 3 90 0 5 5 .* bia 0 100 0 3 3", app.text)
    before = league(cli)
    assert before == {"ana": (5, 3, 0), "bia": (3, 3, 0), "tester": (5, 3, 3)}
    own = cli("daily", "--share")[1]
    assert cli("open", chat + own)[1].count("nothing new") == 2
    assert league(cli) == before


def test_a_week_of_messages_adds_up(play, cli, message, on_day):
    for day in 1, 8:
        on_day(day)
        assert cli("open", message("ana"))[1].startswith(f"ana, 2027-03-0{day}: Snake ")
    assert league(cli) == {"ana": (2, 3, 0)}
    assert league(cli, "--since", "2027-03-01") == {"ana": (4, 6, 0)}
    assert "1 ana 2" in play().choose("Friends").text


def test_nobody_can_replace_a_friends_result(cli, message):
    cli("open", message("ana") + message("ana", home="impostor", misses=5))
    assert league(cli) == {"ana": (4, 3, 0), "ana (2)": (3, 3, 0)}
    assert "?" not in cli("standings")[1]


def test_an_arcades_league_takes_only_what_was_played_there(play, cli, message):
    text = message("ana")
    cli("open", text)
    app = play(venue=Visit(["SHA256:x"], VisitLimits())).press(*"one", "enter")
    assert "only what was played there" in app.press(Paste(text)).text
    assert cli("open", text)[0] == 2
    assert cli("standings", "--json")[1] == "[]\n"
    assert "tg1" not in whole_day(app.advance(999).choose("Today")).press("y").terminal.clipboard


@LOOKS
def test_the_days_screens_fit_every_window(play, message, language, look):
    app = solve(play("daily", "mastermind", "--lang", language, **look))
    at_every_size(app)
    chat = " ".join(message("W" * 15 + str(n)) for n in range(2))
    at_every_size(play("--lang", language, **look).press(Paste(chat), "down"))


def test_the_calendar_holds_past_days_which_play_unranked(play, on_day, scores):
    solve(play("daily", "mastermind"), misses=1)
    on_day(9)
    assert "Daily" not in play().choose("Scores").press("tab", "t").screen
    app = play().select("Today").press("right").choose("Calendar").press("up", "left")
    assert "1 ·G·" in app.screen
    assert "90 points" in app.screen
    assert "gold, 90 points" in app.press("enter").screen
    app.press("esc", "down", "enter").choose("Mastermind")
    assert app.simulation.seed == days.public_seed("mastermind", "2027-03-08", DAILY_EDITION)
    assert "Not ranked" in solve(app).words
    assert app.session.dailies.streak("2027-03-09") == 0
