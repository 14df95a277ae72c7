"""Rooms over TCP on loopback, between two data folders, on the fake clock."""

import json
import re
import socket
from contextlib import ExitStack
from random import Random

import pytest

from termgames.errors import BadInput, Failure
from termgames.live import adverts, server
from termgames.live.invite import Invite, own_address, parse_listen
from termgames.live.listener import listen_on_network
from termgames.store import wins


@pytest.fixture
def host(evening):
    return evening.enter("ana", "match", "snake", "--listen", "127.0.0.1:0")


@pytest.fixture
def join(evening, host, tmp_path):
    word = re.search(r"termgames join (\w+)", host.screen)[1]
    return lambda *flags, invite=word: evening.enter(
        "bia", "join", invite, *flags, home=tmp_path / "afar"
    )


def call(evening):
    return socket.create_connection(evening.referee.invite[:2], timeout=1)


def has_hung_up_without_a_word(sock):
    try:
        return sock.recv(1) == b""
    except ConnectionError:
        return True


def test_each_keeps_their_own_language_and_history(evening, host, join, tmp_path):
    friend = join("--lang", "pt", "--ascii")
    evening.get_ready(host, friend).apps[1].close()
    friend = evening.enter("bia", home=tmp_path / "afar").choose("Rejoin")
    evening.until(lambda: friend.game.phase == "running")
    while not host.simulation.over:
        host.press("up" if host.game.snakes[0].head[1] < 9 else "down")
        evening.wait(200)
    tables = [wins.table(app.session.database, "snake") for app in (host, friend)]
    assert tables == [[("ana", 0, 1)], [("bia", 1, 1)]]
    assert "Rejoin" not in evening.enter("bia", home=tmp_path / "afar").text


def test_a_friend_who_missed_the_end_gets_the_result_on_coming_back(evening, host, join):
    evening.get_ready(host, join()).apps[1].close()
    host.top._follower.send(forfeit=True)
    assert len(evening.wait(100).apps) == 2
    assert [each.kind for each in join().session.rounds.finished()] == ["match"]


def test_a_far_friends_turn_lands_on_its_cell(evening, host, join):
    friend = join()
    send = friend.top._follower.send
    friend.top._follower.send = lambda **m: send(**{"pong": m["pong"] - 150} if "pong" in m else m)
    evening.wait(4000).get_ready(host, friend).until(lambda: friend.game.steps == 2)
    (x, y), truth = friend.game.snakes[1].head, evening.referee._match.game
    evening.frozen.add(friend)
    evening.wait(150)
    friend.top._act("down" if y < 9 else "up")
    evening.frozen.clear()
    evening.until(lambda: truth.steps == 4)
    assert truth.snakes[1].head == (x, y + (2 if y < 9 else -2))


def test_each_failure_to_join_is_one_clear_line(evening, join, monkeypatch):
    invite = evening.referee.invite
    with listen_on_network("127.0.0.1", 0) as unused:
        closed = invite._replace(port=unused.getsockname()[1])
    for word, line in {
        invite._replace(secret="00" * 8).word: "the invite is wrong",
        closed.word: "has closed",
        invite.word[:-1]: "is not an invite",
    }.items():
        with pytest.raises(Failure, match=line):
            join(invite=word)
    monkeypatch.setattr("termgames.live.referee.versions", lambda games: {})
    with pytest.raises(Failure, match="cannot play with this one"):
        join()

    def time_out(address, seconds):
        assert seconds <= 3
        raise TimeoutError

    monkeypatch.setattr(socket, "create_connection", time_out)
    with pytest.raises(Failure, match="no route"):
        join()


@pytest.mark.parametrize(
    "junk",
    [b"", b"[\n", b"[]\n", b"x" * 2000, b'{"secret": ""}\n', b'{"watch": true}\n', b"{}\n" * 300],
    ids=lambda junk: str(junk[:9]),
)
def test_without_the_secret_a_caller_learns_nothing(evening, host, junk):
    with call(evening) as sock:
        sock.sendall(junk)
        evening.wait(1000 * server.HELLO_SECONDS + 200)
        assert has_hung_up_without_a_word(sock)
    assert "1 ana" in host.text


def test_silent_callers_cannot_keep_a_friend_out(evening, host, join):
    with ExitStack() as stack:
        for _caller in range(3 * server.MAX_STRANGERS):
            stack.enter_context(call(evening))
            evening.wait(50)
        assert len(evening.referee.server.clients) <= server.MAX_STRANGERS + 1
        assert "2 bia" in join().text


def test_nothing_that_a_host_sends_can_crash_a_terminal(evening, host, join):
    rng, odd = Random(1), [None, -1, 10**30, 1.5, "\x1b[2J", [], [[]], {}, True, "9 x\n", [0] * 6]

    def spoilt(value):
        if isinstance(value, dict | list) and value and rng.random() < 0.85:
            key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
            value = value.copy()
            value[key] = spoilt(value[key])
            if isinstance(value, dict):
                value["players"] = rng.choice(odd)
            return value
        return rng.choice(odd)

    host.press("right")
    evening.get_ready(host, join())
    for _trial in range(60):
        (friend,) = evening.apps[1:] = [join()]
        connection = evening.referee._room.present[1].client.connection
        seen = [0, 0, [[0, 0, "1234", 1, 1, True]], [[1, ""]]]
        for message in rng.sample(
            [
                {"room": friend.top._follower.room},
                {"log": "", "now": 0, "final": 0, "at": 4000, "seen": seen},
                {"round": ["snake", 2, {"mode": "versus"}, 1], "seat": 0, "token": ""},
                {"log": "0 start\n", "now": 5000, "final": 5000, "check": 0},
            ],
            2,
        ):
            message = spoilt(json.loads(json.dumps(message)))
            connection.send(**message if isinstance(message, dict) else {})
        assert friend.draw().draw().running
        assert "\x1b" not in friend.screen
        friend.close()
        evening.wait(50)


@pytest.mark.skipif(not adverts.IS_POSSIBLE, reason="a room needs --listen here")
def test_nothing_listens_without_the_flag(evening):
    evening.enter("ana", "match", "snake")
    assert [sock.family for sock in evening.referee.server._listening] == [socket.AF_UNIX]


@pytest.mark.parametrize("address", ["192.168.1.5", "::1"])
def test_an_invite_is_one_word_that_survives_a_chat(address):
    invite = Invite(address, 4000, "0123456789abcdef")
    assert invite.word.isalnum()
    assert Invite.parse(f"> `termgames join {invite.word.upper()}`") == invite


def test_listen_takes_a_port_with_or_without_an_address():
    assert [parse_listen(text) for text in ("0", "[::1]:80")] == [("0.0.0.0", 0), ("::1", 80)]
    for text in "", "70000", "somewhere:80":
        with pytest.raises(BadInput, match="--listen"):
            parse_listen(text)
    assert socket.inet_aton(own_address())
