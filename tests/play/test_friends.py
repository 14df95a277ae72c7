"""Friends over weeks and computers: one league, one person, and a year that adds up."""

import json
import re
import time
from contextlib import closing
from itertools import product
from random import Random

import pytest

from harness.driver import Driver
from harness.evening import Login
from harness.helpers import feed, give_up, solve, solve_puzzle
from termgames import days
from termgames.daily.message import day_message
from termgames.daily.standings import Circle, standings, weeks_won
from termgames.errors import BadInput
from termgames.sharing import codes, identity, week
from termgames.sharing.week import DayResult, SharedDay
from termgames.store.friends import FriendsResult, add_results
from termgames.terminal.events import Paste
from tests.ui.test_sizes import at_every_size

MONDAY = "2027-03-01"


class Computer:
    def __init__(self, home, name):
        self._home = home
        self._name = name

    def open(self, *argv):
        return closing(Driver(self._home, *argv, venue=Login(self._name)))

    def play(self, misses=1):
        """Play the day's Mastermind, and return the message."""
        with self.open("daily", "mastermind") as app:
            solve(app, misses)
            return day_message(app.session, days.today())

    def paste(self, *messages):
        with self.open() as app:
            return app.press(Paste(" ".join(messages))).text

    def link_to(self, other):
        with other.open() as app:
            code = app.choose("Settings").choose("Another computer").choose("Show my code")
            code = app.terminal.clipboard
        with self.open() as app:
            app.choose("Settings").choose("Another computer").choose("Enter a code")
            assert "same person" in app.press(Paste(code), "enter").text

    def league(self, monday=MONDAY):
        with self.open() as app:
            entries = standings(app.session, monday, days.sunday_of(monday))
        return [(each.place, each.name, each.points, each.firsts, each.rounds) for each in entries]


@pytest.fixture
def computer(tmp_path):
    return lambda name, folder="": Computer(tmp_path / (folder or name), name)


@pytest.fixture
def clock(monkeypatch):
    def move(day, minute=0):
        monkeypatch.setattr(days, "today", lambda: days.before(MONDAY, -day))
        monkeypatch.setattr(time, "time", lambda: 1_803_900_000 + 86_400 * day + 60 * minute)

    move(0)
    return move


def test_three_weeks_end_with_one_league_on_every_computer(computer, clock):
    laptop, desktop = computer("ana", "laptop"), computer("ana", "desktop")
    bia, caio = computer("bia"), computer("caio")
    desktop.link_to(laptop)
    dice = Random(1)
    latest = {}
    for day in range(21):
        clock(day)
        at_hand = (laptop, desktop)[day % 2]
        if latest:
            at_hand.paste(*latest.values())
        latest["ana"] = at_hand.play(dice.randrange(3))
        latest["bia"] = bia.play(dice.randrange(3))
        if day % 7 in (1, 6):  # Caio misses most days, and most messages.
            latest["caio"] = caio.play(dice.randrange(3))
        if day % 7 == 6:
            for each in laptop, desktop, bia, caio:
                each.paste(*latest.values())
    clock(21)
    for monday in MONDAY, "2027-03-08", "2027-03-15":
        league = laptop.league(monday)
        assert {name: rounds for _place, name, *_, rounds in league} == {
            "ana": 7,
            "bia": 7,
            "caio": 2,
        }
        assert [each.league(monday) for each in (desktop, bia, caio)] == [league] * 3
    won = []
    for each in laptop, desktop, bia, caio:
        with each.open() as app:
            won.append(sorted(weeks_won(app.session).values()))
            assert each is caio or app.session.dailies.streak(days.today()) == 21
    assert won == [won[0]] * 4
    assert sum(won[0]) >= 3


@pytest.mark.parametrize("seed", range(20))
def test_a_week_fits_320_characters_and_reads_back(seed):
    dice = Random(seed)
    results = [
        DayResult(
            game,
            score=dice.choice([None, 0, 1, dice.randrange(2**15), 2**15 - 1])
            if seed
            else 2**15 - 1,
            edition=2 if (ago, game) == (0, "snake") else dice.choice([1, 2]),
            days_ago=ago,
            has_won=False,
            minute=100 * ago,
        )
        for ago, game in product(range(7), week.GAMES)
        if not seed or not ago or dice.random() < 0.8
    ]
    code = codes.encode_day(SharedDay("Maria Conceição", MONDAY, results), bytes(32))
    assert len(code) <= 320
    assert codes.decode(code)[:3] == ("Maria Conceição", MONDAY, results)
    assert len(codes.encode_day(SharedDay("🐍" * 16, MONDAY, results), bytes(32))) <= 320


def test_a_changed_score_breaks_the_signature():
    code = codes.encode_day(SharedDay("ana", MONDAY, [DayResult("snake", 700)]), bytes(32))
    body = bytearray(next(codes.bodies_in(code)))
    body[5] ^= 1
    with pytest.raises(BadInput, match="damaged"):
        codes.decode(codes.spelt(bytes(body)))


def test_your_own_message_brings_its_medal_and_allows_no_second_try(computer, clock):
    laptop, desktop = computer("ana", "laptop"), computer("ana", "desktop")
    desktop.link_to(laptop)
    assert re.search("gold, 90 points", desktop.paste(laptop.play(misses=1)))
    with desktop.open("daily", "mastermind") as app:
        assert "Targets" not in app.screen
        assert "Not ranked" in solve(app).words
        assert "gold, 90 points" in day_message(app.session, MONDAY)


@pytest.mark.parametrize("has_won", [True, False])
def test_your_own_race_from_another_computer_earns_a_medal_only_if_it_was_won(play, has_won):
    session = play().session
    race = FriendsResult(
        MONDAY, "berg", "own", "ana", 9000, is_checked=False, edition=2, minute=0, has_won=has_won
    )
    add_results(session.database, [race], own_key="own")
    assert ("gold" in day_message(session, MONDAY)) == has_won


@pytest.mark.parametrize("misses", [(0, 3), (3, 0)])
def test_of_two_tries_on_two_computers_the_first_stands_everywhere(computer, clock, misses):
    laptop, desktop, bia = computer("ana", "laptop"), computer("ana", "desktop"), computer("bia")
    desktop.link_to(laptop)
    first = laptop.play(misses[0])
    clock(0, minute=30)
    second = desktop.play(misses[1])
    for each in laptop, desktop, bia:
        each.paste(second)
        each.paste(first, second)
        with each.open() as app:
            [entry] = standings(app.session, MONDAY, MONDAY)
        assert entry.scores["mastermind"].points == 100 - 10 * misses[0]
    with desktop.open() as app:
        assert len(app.session.rounds.finished(9)) == 1


def test_a_days_run_keeps_the_minute_at_which_it_began(computer, clock):
    ana = computer("ana")
    began = days.minute_of(time.time())
    with ana.open("daily", "mastermind") as app:
        app.press(*"1111", "enter")
        clock(0, minute=30)
        [result] = codes.decode(day_message(solve(app).session, MONDAY)).results
    assert result.minute == began


def test_a_message_from_a_terminal_without_utf8_is_ascii(computer, monkeypatch):
    monkeypatch.setattr("termgames.terminal.user.charset", lambda: "ascii")
    assert computer("ana").play().isascii()


def test_linking_turns_your_own_row_as_a_friend_into_your_days(computer, clock):
    laptop, desktop = computer("ana", "laptop"), computer("ana", "desktop")
    desktop.paste(laptop.play())
    clock(1)
    before_the_link = desktop.play()
    assert len(desktop.league()) == 2
    desktop.link_to(laptop)
    desktop.paste(before_the_link)
    assert desktop.league() == [(1, "ana", 2, 2, 2)]


def test_only_the_link_command_links(cli, play):
    _status, mine, warning = cli("link")
    assert re.fullmatch(r"link-[a-z2-7]{56}\n", mine)
    assert "keep this code secret" in warning
    other = identity.PREFIX + mine[5:-1][::-1]
    assert cli("link", other)[0] == 2
    theirs = "link-" + codes._word(bytes(32) + identity._checksum(bytes(32)))[3:]
    assert cli("open", theirs)[0] == 2
    play().press(Paste(theirs))
    assert cli("link")[1] == mine
    assert cli("link", theirs)[0] == 0
    assert cli("link")[1] == theirs + "\n"


def test_two_rows_can_be_joined_and_parted_and_somebody_hidden_and_shown(computer, clock):
    me = computer("me")
    me.paste(computer("bia", "old").play())
    clock(1)
    me.paste(computer("bia", "new").play())
    apart = me.league()
    assert [row[1] for row in apart] == ["bia", "bia (2)"]
    for keys, rows in (
        (["down", "m", "enter"], [(1, "bia", 2, 2, 2)]),
        (["m"], apart),
        (["-"], [(1, "bia (2)", 1, 1, 1)]),
        (["down", "-"], apart),
    ):
        with me.open() as app:
            app.choose("Friends").press(*keys)
        assert me.league() == rows


def test_a_joined_row_takes_all_its_keys_along_and_no_others(play):
    circle = Circle(play().session)
    circle.join("ana's second", "ana")
    circle.join("rui's second", "rui")
    circle.join("ana", "ana's third")
    assert circle.person("ana's second") == "ana's third"
    assert circle.person("rui's second") == "rui"


def test_the_key_that_hides_a_friend_then_offers_to_show_them(computer):
    me = computer("me")
    me.paste(computer("bia").play())
    with me.open() as app:
        assert "- hide" in app.choose("Friends").screen
        assert "- show" in app.press("-").screen


def test_the_figures_of_a_friend_stand_under_their_headings(computer):
    me = computer("me")
    me.paste(computer("bia").play())
    with me.open() as app:
        rows = app.choose("Friends").screen.splitlines()
    headings = next(row for row in rows if "Tally" in row)
    figures = next(row for row in rows if "1 bia" in row)
    assert figures[: headings.index("Tally") + len("Tally")].endswith("0-0")


def test_the_days_screen_lists_its_rounds_and_then_its_league(computer):
    me = computer("me")
    me.play()
    with me.open() as app:
        rows = app.press(Paste(computer("bia").play())).screen.splitlines()
    first = next(y for y, row in enumerate(rows) if "► Snake" in row)
    assert MONDAY in rows[first - 2]
    assert "Calendar" in rows[first + 5]
    assert "Week" in rows[first + 7]


def test_a_table_of_friends_fits_every_size(computer):
    me = computer("me")
    me.paste(*(computer("W" * 16, place).play() for place in ("old", "new")))
    with me.open() as app:
        assert at_every_size(app.choose("Friends")).__name__ == "FriendsScreen"
        assert at_every_size(app.press("down", "m")).__name__ == "JoinScreen"


def test_the_next_visit_shows_who_won_the_week_once(computer, clock):
    ana, bia = computer("ana"), computer("bia")
    ana.play(misses=3)
    ana.paste(bia.play(misses=0))
    clock(8)
    with ana.open() as app:
        assert f"The week of {MONDAY} goes to bia, with 2 points!" in app.text
        assert re.search(r"1 bia 2 1 0-0", app.text)
    with ana.open() as app:
        assert "goes to" not in app.text
        assert "► Snake" in app.screen


def test_a_daily_result_says_where_it_stands_among_friends_and_has_no_table(computer, clock):
    ana = computer("ana")
    ana.paste(computer("bia").play(misses=0))
    with ana.open("daily", "mastermind") as app:
        assert "2nd of 2 among friends" in solve(app, misses=2).words
        assert "table" not in app.screen
    with ana.open() as app:
        assert "No score yet" not in app.select("Mastermind").screen
        assert "Daily" not in app.choose("Scores").press("tab", "t").screen


def test_a_friends_daily_round_is_watched_or_raced_only_after_your_own(computer, clock):
    clock(1)

    def play_snake(app):
        feed(app.simulation, 2)
        return app.press("up").advance(99_000)

    with computer("bia").open("daily", "snake") as app:
        sent = play_snake(app).press("y").terminal.clipboard
    ana = computer("ana")
    assert "play it first" in ana.paste(sent)
    with ana.open("daily", "snake") as app:
        play_snake(app).press(Paste(sent))
        assert "Level with bia" in app.text
        assert "v their round" in app.screen
        assert app.press("g").top.round.ghost


def test_the_calendar_tells_medals_apart_and_adds_them_up(computer, clock):
    ana = computer("ana")
    for day, misses in (0, 0), (1, 0), (2, 6), (7, 0):
        clock(day)
        ana.play(misses)
    with ana.open("daily", "snake") as app:
        give_up(app)
    with ana.open() as app:
        app.select("Today").press("right").choose("Calendar")
        assert re.search(r"1 ·G· +2 ·G· +3 ·S·", app.screen)
        assert "8 xG·" in app.screen
        assert "G gold 3, S silver 1, B bronze 0" in app.screen
        assert "streak 1, best 3" in app.screen
        assert re.search(r"Mon ·{51}█\*", app.press("tab").screen)


@pytest.mark.parametrize(
    ("argv", "keys"),
    [
        (["snake"], ["up"]),
        (["mastermind", "--attempts", "1"], [*"1234", "enter"]),
        (["course", "snake"], []),
        (["edit", "mine.nsnake"], []),
        ([], ["o"]),
    ],
)
def test_a_paste_works_wherever_you_are(
    computer, clock, play, cli, argv, keys, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    app = play(*argv).press(*keys)
    below = app.top
    assert "New results from bia" in app.press(Paste(computer("bia").play())).text
    assert below in app.press("esc").app.stack
    assert json.loads(cli("standings", "--json")[1])[0]["name"] == "bia"


def test_text_with_no_code_leaves_a_round_running(play):
    app = play("snake").press("up", Paste("hello"))
    assert "no code in that" in app.text
    assert app.top.live


def test_a_rematch_on_a_puzzle_of_ones_own_is_a_new_one_of_about_its_par(computer):
    with computer("bia").open("snake", "--mode", "puzzle", "--level", "random-3-9") as app:
        sent = solve_puzzle(app).press("y").terminal.clipboard
        par = app.app.stack[-2]._game.par
    assert "Match it:" in sent
    with computer("ana").open("open", sent) as app:
        assert "Match bia" in app.screen
        solve_puzzle(app).advance(999).press("enter")
        assert "Rematch with bia" in app.screen
        assert abs(app.game.par - par) <= 2
        assert app.top.round.rival == "bia"


def test_each_refused_message_is_named_once(cli, tmp_path):
    far_ahead = [
        codes.encode_day(SharedDay(name, "2027-06-01", [DayResult("snake", 7)]), bytes([key]) * 32)
        for key, name in enumerate(["ana", "bia"])
    ]
    status, _output, errors = cli("open", " ".join(far_ahead))
    assert status == 2
    assert errors.count("ana, ") == 1
    assert errors.count("bia, ") == 1
