import pytest

from examples.tap import SPEC as EXAMPLE
from harness.helpers import solve
from termgames.games import GAMES
from termgames.rooms.shared import adverts, server
from termgames.session.venue import Venue


def relay(player, watcher):
    for _hop in range(3):
        player.step()
        watcher.step()
    return watcher


@pytest.mark.parametrize("game", ["snake", "berg", "tap"])
def test_a_latecomer_sees_the_same_round_to_its_end(play, game):
    games = (*GAMES, EXAMPLE)
    player = play(game, games=games).press("enter", "enter", "down", " ").advance(500)
    watcher = relay(player, play("watch", "Tester", games=games, size=(120, 30)))
    assert "Watching tester" in watcher.screen
    assert watcher.simulation.record() == player.simulation.record()
    player.advance(20_000).press(" ")
    assert relay(player, watcher).simulation.over


def test_a_watcher_sees_no_secret_and_no_daily_round(play, cli):
    player = play("mastermind", "--two-player").press(*"6543", "enter", "2", "enter", "enter")
    assert "?    ?" in relay(player, play("watch")).screen.replace("      ", "    ")
    play("daily", "snake")
    assert cli("watch")[1] == "Mastermind: tester\n"


def test_a_player_can_turn_watching_off(play, home):
    play().choose("Settings").choose("Spectators")
    play("snake")
    assert adverts.read_all(str(home)) == []


def test_unwatched_a_waiting_round_never_wakes_and_leaves_nothing(play, home):
    app = play("mastermind")
    assert app.deadline is None
    assert (home / "live").stat().st_mode & 0o777 == 0o700
    app.press("q")
    assert list((home / "live").iterdir()) == []


def test_a_stalled_watcher_holds_nobody_up_and_is_dropped(play, monkeypatch):
    player = play("snake", "--wrap", "--size", "99x2").press("right")
    watcher = play("watch")
    relay(player, watcher)
    player.game.food = None

    def clients():
        return len(player.top.sockets) - 1

    assert player.advance(140 * 600).game.steps == 600
    assert clients() == 1
    monkeypatch.setattr(server, "TIMEOUT", 0)
    assert player.advance(280).game.steps == 602
    assert clients() == 0


def test_it_follows_the_action_with_tables_in_between(play):
    solve(play("mastermind"))
    watcher = play("watch")
    assert "Waiting for a round" in watcher.screen
    player = play("snake").press("up")
    assert "Watching tester" in relay(player, watcher.advance(1000)).screen
    assert "Game over" in relay(player.advance(5000), watcher).screen
    assert "Mastermind: Solo" in watcher.advance(6000).screen


def test_watching_is_not_idleness(play):
    venue = Venue()
    venue.idle_ms = 5000
    play("snake", "--wrap", "--seed", "1").press("up").advance(30_000).press("r")
    assert play("watch", venue=venue).advance(60_000).running
    assert play("replay", venue=venue).advance(20_000).running
    assert not play("replay", venue=venue).press(" ").advance(20_000).running


def test_tab_skips_to_another_round(play):
    players = [play("snake"), play("berg")]
    watcher = play("watch")
    titles = []
    for player in players:
        titles.append(relay(player, watcher).screen.split()[0])
        watcher.press("tab").advance(1)
    assert titles == ["Snake", "Corre"]


def test_the_menu_notices_company_at_a_later_key_and_then_by_itself(play):
    menu = play()
    player = play("snake")
    assert "1 playing" in menu.advance(2000).press("down").screen
    player.press("q")
    assert "playing" not in menu.advance(2000).screen
    assert menu.deadline is None
