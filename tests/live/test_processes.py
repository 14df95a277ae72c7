"""Terminals that share a data folder, and a real referee."""

import os
import signal
import sys
from contextlib import suppress
from functools import partial

import pytest

from harness.driver import Driver
from harness.helpers import ENTER
from harness.referees import referees_of, until
from termgames.engine.grid import DIRECTIONS
from termgames.games.mastermind.codes import spell
from termgames.i18n import _
from termgames.live import adverts
from termgames.live.follower import Follower
from termgames.player.venue import Venue
from termgames.store import wins

needs_proc = pytest.mark.skipif(sys.platform != "linux", reason="finds the referee in /proc")


@pytest.fixture
def enter(play):
    def enter(name, *argv, **settings):
        venue = Venue()
        venue.name = lambda _settings: name
        return play(*argv, venue=venue, **settings)

    return enter


def together(condition, *apps):
    for app in apps:
        app.terminal.timeout = 0.01
    until(lambda: [app.step() for app in apps] and condition())


def all_in_heat(heat, apps):
    return all((app.game.heat, app.game.phase) == (heat, "running") for app in apps)


def test_rooms_gather_strangers_and_keep_friends_apart(enter, home):
    one, two = enter("one", "match", "snake"), enter("two", "match", "snake")
    friend = enter("three", "match", "snake", "--room", "Abc")
    assert "3 free" in one.wait_for("Waiting").wait_for("2 two").words
    assert "2 free" in friend.words
    assert "2 waiting" in enter("four").screen
    enter("five", "match", "snake", "--room", "abc").wait_for("1 three")
    two.press("q")
    one.wait_for("2 free").press("enter").wait_for("Heat 1").wait_for("Computer 2")


@needs_proc
def test_a_duel_ends_as_one_record_and_leaves_nothing_behind(enter, home, cli):
    one = enter("one", "match", "mastermind")
    two = enter("two", "match", "mastermind", "--lang", "pt", size=(46, 19))
    watcher = enter("three", "watch")
    assert "Nobody is playing" in enter("two", "watch").press("enter").screen
    everyone = one, two, watcher
    together(lambda: "Watching one, two" in watcher.screen, *everyone)
    for heat in 1, 2, 3:
        together(partial(all_in_heat, heat, everyone), *everyone)
        assert watcher.screen.count("?") == 4
        two.press(*spell(two.game.secret), "enter")
        one.press(*spell(one.game.secret)[::-1], "enter")
    together(lambda: all(app.simulation.over for app in everyone), *everyone)
    assert len({repr(app.simulation.record()) for app in everyone}) == 1
    assert ("You lose" in one.screen, _("You win") in two.screen) == (True, True)
    assert wins.table(one.session.database, "mastermind") == [("two", 1, 1), ("one", 0, 1)]
    assert [(each.name, each.outcome) for each in one.session.rounds.finished()] == [
        ("two", "win"),
        ("one", "loss"),
    ]
    assert [cli("replay", id, "--verify")[0] for id in (1, 2)] == [0, 0]
    until(lambda: not referees_of(home))
    assert list((home / "live").iterdir()) == []
    for app in one, two:
        app.advance(999).press("enter")
    together(lambda: "Heat 1" in " ".join(one.screen.split()), one, two)


@pytest.mark.parametrize("blow", [signal.SIGKILL, signal.SIGSTOP])
def test_the_computer_takes_a_lost_seat_and_gives_it_back(spawn, enter, blow):
    opener = spawn("match", "berg", env={"LOGNAME": "one"}).wait_for("Waiting")
    other = enter("two", "match", "berg").press("enter")
    opener.wait_for("Heat 1").process.send_signal(blow)
    other.wait_for("The computer plays for 1")
    together(
        lambda: ":1 " not in other.simulation.log and other.simulation.log.count("\n") > 2, other
    )
    back = enter("one", "match", "berg").wait_for("Heat 1")
    together(lambda: "The computer plays" not in other.screen, other, back)
    assert back.top.follower.seat == 0


@needs_proc
@pytest.mark.parametrize("blow", ["SIGKILL", "SIGSTOP"])
def test_a_dead_referee_sends_everyone_to_the_menu(spawn, home, blow):
    terminal = spawn("match", "snake").wait_for("Waiting").send(ENTER).wait_for("Heat 1")
    [referee] = referees_of(home)
    os.kill(referee, getattr(signal, blow))
    terminal.wait_for("referee has gone").wait_for("Corre Berg")
    with suppress(ProcessLookupError):
        os.kill(referee, signal.SIGKILL)
    until(lambda: not adverts.read_all(str(home)))
    assert list((home / "live").iterdir()) == []


@needs_proc
def test_a_match_that_everybody_leaves_is_played_out_at_once(enter, home):
    app = enter("one", "match", "snake").press("enter").wait_for("Heat 1").press("q")
    until(lambda: not referees_of(home))
    assert (len(app.session.rounds.finished()), wins.table(app.session.database, "snake")) == (
        1,
        [],
    )


def test_a_seat_acts_only_for_itself_and_bad_messages_drop_only_their_sender(enter, home):
    one, two = enter("one", "match", "berg"), enter("\x1b[2J", "match", "berg").press("enter")
    together(lambda: "Heat 1" in one.words and "Heat 1" in two.words, one, two)
    [advert] = adverts.read_all(str(home))
    assert advert.names == ["one", "?[2J"]
    for message in b"[\n", b"[]\n", b"x" * 600, b'{"watch": "w"}\n{"act": "up"}\n' + b"{}\n" * 200:
        stranger = Follower(str(home), advert, one.session.games)
        stranger.connection._socket.send(message)
        together(
            lambda stranger=stranger: stranger.catch_up() or not stranger.connection.is_open,
            one,
            two,
        )
    way = next(filter(two.game.runners[1].is_open, DIRECTIONS))
    for action in "resign", "up\n0 up", 7, way:
        two.top.follower.send(act=action, seat=0)
    together(lambda: way in one.simulation.log, one, two)
    assert [action[1:] for action in one.simulation.record().actions()] == [("start", 0), (way, 1)]


def test_a_long_data_folder_is_no_obstacle(tmp_path):
    app = Driver(tmp_path / ("long" * 30), "match", "snake")
    assert "Waiting" in app.screen
    app.close()


def test_the_computer_plays_while_the_help_is_open(enter):
    one = enter("one", "match", "snake")
    two = enter("two", "match", "snake").press("enter")
    together(lambda: "Heat 1" in one.words, one, two)
    one.press("?")
    together(lambda: "The computer plays for 1" in two.screen, one, two)
    one.press("esc", "up")
    together(lambda: "The computer plays" not in two.screen, one, two)


def test_a_match_is_hidden_if_one_of_its_players_wants_no_spectators(enter, home):
    enter("one").choose("Settings").choose("Spectators")
    enter("one", "match", "snake").press("enter").wait_for("Heat 1")
    [advert] = adverts.read_all(str(home))
    assert (advert.state, adverts.may_watch(advert, "two")) == ("playing", False)
