"""What the referee keeps secret, whom it believes, and how results survive."""

import json
import sqlite3
from contextlib import closing

import pytest
from msgspec import to_builtins

from harness.helpers import matches_won
from termgames.engine.grid import DIRECTIONS
from termgames.games.mastermind.codes import spell
from termgames.rooms.client.client import RoomClient, connect_locally
from termgames.rooms.shared import adverts
from termgames.rooms.shared.connection import Connection
from termgames.rooms.shared.messages import Act, Away, Hello, Link, Ready
from termgames.rooms.shared.options import versions
from termgames.session.person import Person
from tests.rooms.test_rooms import history, lose, meet


def caller(evening, **hello):
    sock = connect_locally(str(evening.home), evening.referee.listener.id)
    games = evening.apps[0].session.games
    client = RoomClient(sock, games, Hello(versions(games), **hello))
    for _hop in range(3):
        evening.wait(0)
        client.catch_up()
    return client


def test_no_terminal_is_sent_a_duels_secret_or_the_rivals_guess(evening, monkeypatch, cli):
    sent = []
    send = Connection.send
    monkeypatch.setattr(
        Connection, "send", lambda to, m: (sent.append(to_builtins(m)), send(to, m))
    )
    ana, bia = meet(evening, "mastermind")
    fan = evening.get_ready(ana, bia).enter("fan", "watch")
    evening.until(lambda: ana.game.phase == "running")
    truth = evening.referee._match.game
    secret = spell(truth.secret)
    first = secret[::-1]
    second = secret[1:] + secret[0]
    ana.press(*first, "enter")
    evening.wait(500).apps[1].press(*second, "enter")
    evening.wait(500)
    assert not any(f'"{secret}"' in json.dumps(m) or "!secret" in str(m.get("log")) for m in sent)
    assert [
        [spell(turn.guess) for _seat, turn in app.game.known_to(seat)]
        for seat, app in enumerate((ana, bia))
    ] == [[first, second], [second]]
    assert bia.game.turns[0][0].guess == ()
    assert len(fan.game.known_to(0)) == 2
    for app, guess in (bia, secret), (ana, second[::-1]):
        app.press(*guess, "enter")
    evening.wait(500)
    assert "You win" in bia.text
    assert bia.game.secret == truth.secret
    assert cli("replay", "--verify")[0] == 0


def test_the_seed_does_not_give_the_secret(evening, monkeypatch):
    monkeypatch.setattr("termgames.rooms.referee.match.fresh_seed", lambda: 1)
    secrets = set()
    for name in "abcd":
        evening.get_ready(evening.enter(name, "match", "mastermind", "--room", name))
        secrets.add(evening.referee._match.game.secret)
    assert len(secrets) > 1


def test_a_claim_to_be_a_player_needs_their_key(evening):
    ana, bia = meet(evening, "snake", "--room", "x")
    claim = Person("ana", "guessed", ana.session.player, ana.session.venue.login("ana"))
    assert caller(evening, person=claim).refusal == "that room needs its code"
    impostor = caller(evening, person=claim, code="x")
    assert [each.name for each in impostor.room.people] == ["ana", "bia", "ana 2"]
    impostor.send(Ready(is_ready=True))
    evening.get_ready(ana, bia)
    for app in ana, bia:
        app.top._client.send(Act("resign"))
    evening.wait(100)
    assert sorted(history(ana)) == [("ana", "loss"), ("bia", "loss")]


def test_a_seat_acts_only_for_itself_and_never_as_the_referee(evening):
    ana, bia = meet(evening, "berg")
    evening.get_ready(ana, bia)
    way = next(filter(bia.game.runners[1].is_open, DIRECTIONS))
    for action in "!forfeit", "!adjourn", "up\n0 up", way:
        bia.top._client.send(Act(action))
    evening.wait(500)
    assert [action[1:] for action in ana.simulation.record().actions()] == [("start", 0), (way, 1)]


def test_a_terminal_says_so_if_it_is_out_of_step(evening):
    ana, bia = meet(evening)
    evening.get_ready(ana, bia).apps[0].game.food.add((0, 0))
    evening.wait(1000)
    assert ["Out of step" in app.text for app in (ana, bia)] == [True, False]


def test_the_result_arrives_while_the_database_is_locked_and_is_stored_later(evening, home):
    ana, bia = meet(evening)
    evening.get_ready(ana, bia)
    with closing(sqlite3.connect(home / "termgames.db", isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        lose(evening, ana)
        assert "You win" in bia.text
        assert history(bia) == []
    evening.wait(1500)
    assert [matches_won(bia, name) for name in ("ana", "bia")] == [(0, 1), (1, 1)]


def test_a_terminal_that_was_stopped_at_the_end_still_gets_its_result(evening):
    ana, bia = meet(evening)
    evening.get_ready(ana, bia).until(lambda: ana.game.phase == "running")
    evening.frozen.add(bia)
    lose(evening, ana)
    evening.wait(20_000).frozen.clear()
    assert "You win" in evening.wait(100).apps[1].text


@pytest.mark.parametrize("game", ["snake", "mastermind"])
def test_if_the_referee_dies_the_finished_heats_are_kept(evening, cli, game):
    ana, bia = meet(evening, game, heats=3)
    evening.get_ready(ana, bia).until(lambda: ana.game.phase == "running")
    if game == "snake":
        bia.press("up" if bia.game.snakes[1].head[1] < 9 else "down")
    else:
        secret = spell(evening.referee._match.game.secret)
        ana.press(*secret, "enter"), bia.press(*secret[::-1], "enter")
    evening.until(lambda: ana.game.heat == 2).frozen.add(evening.referee)
    evening.wait(6000)
    assert "the match is kept: You win 1-0" in ana.text
    assert sorted(history(ana)) == [("ana", "win"), ("bia", "loss")]
    assert cli("replay", "--verify")[0] == 0


def test_a_deserted_match_waits_for_its_players_and_then_ends(evening):
    ana = evening.enter("ana", "match", "mastermind")
    evening.get_ready(ana).apps[0].close()
    assert len(evening.wait(44_000).referees) == 1
    assert evening.wait(2000).referees == []
    assert history(evening.enter("ana")) == [("ana", "loss")]


@pytest.mark.parametrize(
    ("has_hidden_boards", "allowed"), [(True, ["three"]), (False, ["one", "three", None])]
)
def test_a_duel_is_closed_to_its_players_and_to_guests(has_hidden_boards, allowed):
    advert = adverts.Advert("", "", [], 0, "playing", ["one"], has_hidden_boards=has_hidden_boards)
    assert [who for who in ("one", "three", None) if adverts.may_watch(advert, who)] == allowed


def test_a_near_player_cannot_use_a_far_ones_reach(evening):
    ana, bia = meet(evening)
    bia.top._client.send(Link(200, 200))
    evening.get_ready(ana, bia).until(lambda: ana.game.phase == "running").wait(400)
    timeline = evening.referee._match._timeline
    ana.top._client.send(Act("up", at=0))
    evening.wait(0)
    assert timeline.reach == 240
    assert timeline.feed.splitlines()[-1] == f"{timeline.now} up"


def test_the_computer_lets_go_of_a_seat_that_is_taken_back(evening):
    ana, bia = meet(evening)
    rivals = evening.get_ready(ana, bia).referee._match._timeline.rivals
    for is_away in True, False:
        bia.top._client.send(Away(is_away))
        evening.wait(100)
        assert list(rivals) == [1] * is_away
