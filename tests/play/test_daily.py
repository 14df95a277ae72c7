import base64
import re

import pytest

from harness.helpers import DOWN, ENTER, solve
from termgames import days
from termgames.games import GAMES
from termgames.games.snake import puzzle as search
from termgames.text import sentence


@pytest.fixture
def on_day(monkeypatch):
    return lambda day: monkeypatch.setattr(days, "today", lambda: f"2027-03-{day:02}")


def test_it_is_the_same_for_everyone_that_day(play, on_day):
    play().select("Mastermind").press("o").select("Pegs").press("right")
    run = play().choose("Daily round").choose("Mastermind").simulation
    assert (run.seed, run.options["pegs"]) == (days.public_seed("mastermind", "2027-03-01"), 4)
    on_day(8)
    assert play("daily", "mastermind").simulation.seed != run.seed


@pytest.mark.parametrize("spec", GAMES, ids=lambda spec: spec.name)
def test_it_changes_through_the_week_and_says_how(play, on_day, spec):
    week = []
    for day in range(1, 8):
        on_day(day)
        app = play().choose("Daily round").select(spec.title)
        assert sentence(spec.daily[(day - 1) % len(spec.daily)].text) in app.words
        week.append(repr(app.press("enter").simulation.options))
    assert len(set(week)) >= min(6, len(spec.daily))


@pytest.mark.parametrize("day", [2, 6, 9])
def test_a_daily_puzzles_par_is_proved(play, on_day, day):
    on_day(day)
    app = play("daily", "snake")
    steps = search.solve(app.game.puzzle, app.game.position).steps
    assert (app.press(*steps).game.score, app.game.par) == (3, len(steps))
    assert f"{len(steps)} moves, par {len(steps)}, 3 stars" in app.press("y").terminal.clipboard


def test_the_menu_shows_what_is_done_and_the_streak(play, on_day):
    for day, streak in (1, 1), (2, 2), (2, 2), (3, 3), (5, 1):
        on_day(day)
        solve(play("daily", "mastermind"), misses=1)
        screen = play().screen
        assert (f"streak {streak}" in screen, "·●·" in screen) == (True, True)
    on_day(6)
    assert ("streak 1" in play().screen, "·●·" in play().screen) == (True, False)


def test_giving_up_extends_no_streak(play):
    app = play("daily", "snake").press("up", "r").choose("Yes")
    assert app.session.dailies.streak(None, "2027-03-01") == 0


def test_the_share_text_is_copied_and_printed_and_gives_nothing_away(play):
    app = solve(play("daily", "mastermind"), misses=1).press("y")
    assert re.fullmatch(
        r"termgames Mastermind 2027-03-01 \(the classic board\)\nsolved on guess 2, "
        r"skill \d+%, 90 points, streak 1\n🟨{4}\n🟩{4}",
        app.terminal.clipboard,
    )
    assert list(app.session.exit_messages.values()) == [app.terminal.clipboard]


def test_a_real_terminal_is_sent_the_text_as_base_64(spawn):
    terminal = spawn("daily", "berg").wait_for("Enter").send("\r\rr").wait_for("Restart?")
    terminal.send(DOWN + ENTER).wait_gone("Restart?").send("q").wait_exit()
    terminal = spawn().wait_for("Daily").send(DOWN * (len(GAMES) + 1) + ENTER).wait_for("Calendar")
    terminal.send(DOWN * 2 + "y").wait_for("Copied")
    sent = re.search(rb"\x1b]52;c;([^\a]*)\a", terminal.output)[1]
    assert base64.b64decode(sent).startswith(b"termgames Corre Berg")


def test_the_calendar_holds_past_days_which_play_unranked(play, on_day, scores):
    solve(play("daily", "mastermind"), misses=1)
    on_day(9)
    assert "Daily" not in play().choose("Scores").press("tab", "t").screen
    app = play().choose("Daily round").choose("Calendar").press("up", "left")
    assert ("1 ·●·" in app.screen, "90 points" in app.screen) == (True, True)
    assert "tester" in app.press("enter", "down", "t").words + app.screen.splitlines()[5]
    app.press("esc", "esc", "down", "enter").choose("Mastermind")
    assert app.simulation.seed == days.public_seed("mastermind", "2027-03-08")
    assert "Not ranked" in solve(app).words
    assert app.session.dailies.streak(None, "2027-03-09") == 0
