"""Rooms over TCP on loopback, between two data folders, on the fake clock."""

import json
import re
import socket
import ssl
import subprocess
from contextlib import ExitStack, suppress
from random import Random
from types import SimpleNamespace

import pytest
from msgspec import to_builtins

from harness.helpers import matches_won
from termgames.errors import BadInput, Failure
from termgames.rooms.client import lobby
from termgames.rooms.referee import room
from termgames.rooms.shared import adverts, server
from termgames.rooms.shared import network as addresses
from termgames.rooms.shared.invite import Invite, parse_listen
from termgames.rooms.shared.listener import listen_on_network
from termgames.rooms.shared.messages import Act, Pong, RoundStart, Update
from termgames.terminal.events import Alert, Paste, Stop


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
    except (ConnectionError, ssl.SSLError):
        return True


def test_each_keeps_their_own_language_and_history(evening, host, join, tmp_path):
    friend = join("--lang", "pt", "--ascii")
    evening.get_ready(host, friend).apps[1].close()
    friend = evening.enter("bia", home=tmp_path / "afar").choose("Rejoin")
    evening.until(lambda: friend.game.phase == "running")
    while not host.simulation.over:
        host.press("up" if host.game.snakes[0].head[1] < 9 else "down")
        evening.wait(200)
    assert [matches_won(app) for app in (host, friend)] == [(0, 1), (1, 1)]
    assert "► bia 0-1" in evening.enter("ana").choose("Friends").text
    assert "Versus against bia 0 heats" in evening.enter("ana").choose("Replays").text
    assert "Rejoin" not in evening.enter("bia", home=tmp_path / "afar").text


def test_a_friend_who_missed_the_end_gets_the_result_on_coming_back(evening, host, join):
    evening.get_ready(host, join()).apps[1].close()
    host.top._client.send(Act("resign"))
    assert len(evening.wait(100).apps) == 2
    assert [each.kind for each in join().session.rounds.finished()] == ["match"]


def test_a_far_friends_turn_lands_on_its_cell(evening, host, join):
    friend = join()
    send = friend.top._client.send
    friend.top._client.send = lambda m: send(Pong(m.ping - 150) if isinstance(m, Pong) else m)
    evening.wait(4000).get_ready(host, friend).until(lambda: friend.game.steps == 2)
    x, y = friend.game.snakes[1].head
    truth = evening.referee._match.game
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
        invite._replace(pin="00" * 13).word: "the invite is wrong",
        closed.word: "has closed",
        invite.word[:-1]: "is not an invite",
    }.items():
        with pytest.raises(Failure, match=line):
            join(invite=word)
    monkeypatch.setattr("termgames.rooms.referee.referee.versions", lambda games: {})
    with pytest.raises(Failure, match="must upgrade"):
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
    with lobby._shake_hands(call(evening), evening.referee.invite.pin)._socket as sock:
        sock.settimeout(1)
        sock.sendall(junk)
        evening.wait(1000 * server.HELLO_SECONDS + 200)
        assert has_hung_up_without_a_word(sock)
    assert "1 ana" in host.text


def test_silent_callers_cannot_keep_a_friend_out(evening, host, join):
    with ExitStack() as stack:
        for _caller in range(3 * server.MAX_STRANGERS):
            stack.enter_context(call(evening))
            evening.wait(50)
        assert len(evening.referee.server.callers) <= server.MAX_STRANGERS + 1
        assert "2 bia" in join().text


def test_nothing_that_a_host_sends_can_crash_a_terminal(evening, host, join):
    rng = Random(1)
    odd = [None, -1, 10**30, 1.5, "\x1b[2J", [], [[]], {}, True, "9 x\n", [0] * 6]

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
    evening.get_ready(host, first := join())
    evening.frozen.add(first)  # Each trial takes its seat over.
    for _trial in range(60):
        friend = join()
        connection = evening.referee._room.present[1].caller.connection
        seen = [0, 0, [[0, 0, "1234", 1, 1, True]], [[1, ""]]]
        for message in rng.sample(
            [
                friend.top._client.room,
                Update(0, 0, seen=(4000, seen)),
                RoundStart("snake", 2, {"mode": "arena"}, 1, seat=0),
                Update(5000, 5000, "0 start\n", checksum=0),
            ],
            2,
        ):
            connection.send(spoilt(json.loads(json.dumps(to_builtins(message)))))
        assert friend.draw().draw().running
        assert "\x1b" not in friend.screen
        friend.close()
        evening.wait(50)


@pytest.mark.parametrize("fault", ["you", "time", "no match"])
def test_a_guest_leaves_a_room_that_makes_no_sense(evening, host, join, fault):
    client = (friend := join()).top._client
    evening.get_ready(host, friend).wait(500)
    message = {
        "you": to_builtins(client.room) | {"you": 2},
        "time": Update(0, 5000),
        "no match": RoundStart("snake", 2, {}, 1),
    }[fault]
    evening.referee._room.present[1].caller.connection.send(message)
    evening.wait(100)
    assert "makes no sense" in client.refusal


@pytest.mark.skipif(not adverts.IS_POSSIBLE, reason="a room needs --listen here")
def test_nothing_listens_without_the_flag(evening):
    evening.enter("ana", "match", "snake")
    assert [sock.family for sock in evening.referee.server._listening] == [socket.AF_UNIX]


@pytest.mark.parametrize("address", ["192.168.1.5", "2001:db8::5"])
@pytest.mark.parametrize(
    "wrap",
    [
        lambda word: f"> `termgames join {word.upper()}`",
        "join me: ({}). See you!".format,
        "“{}”, and hurry".format,
        lambda word: f"<{word[:30]}\n{word[30:]}>",
    ],
)
def test_an_invite_is_one_word_that_survives_a_chat(address, wrap):
    invite = Invite(address, 4000, "0123456789abcdef", "ab" * 13)
    assert invite.word.isalnum()
    assert len(f"termgames join {invite.word}") < 80
    assert Invite.parse(wrap(invite.word)) == invite


def test_an_invite_can_be_pasted_into_the_menu(evening, host, tmp_path):
    line = host.press("y").terminal.clipboard
    assert "2 bia" in evening.enter("bia", home=tmp_path / "afar").press(Paste(f"({line}).")).text


def test_listen_takes_a_port_with_or_without_an_address():
    assert [parse_listen(text) for text in ("0", "[::1]:80")] == [("", 0), ("::1", 80)]
    for text in "", "70000", "somewhere:80":
        with pytest.raises(BadInput, match="--listen"):
            parse_listen(text)


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="needs IPv6")
@pytest.mark.parametrize("address", ["", "::"])
def test_any_address_takes_ipv4_too(address, monkeypatch):
    monkeypatch.setattr(socket, "create_server", lambda place, **settings: settings)
    assert listen_on_network(address, 0)["dualstack_ipv6"]


def test_the_traffic_shows_no_name_and_no_secret(evening, host, join, monkeypatch):
    heard = []
    read = ssl.SSLSocket.recv

    def overhear(sock, size):
        with suppress(OSError):
            heard.append(socket.socket.recv(sock, 2**16, socket.MSG_PEEK))
        return read(sock, size)

    monkeypatch.setattr(ssl.SSLSocket, "recv", overhear)
    friend = join()
    evening.get_ready(host, friend).wait(1000)
    traffic = b"".join(heard)
    secret = evening.referee.invite.secret
    assert len(traffic) > 1000
    assert [word for word in ('"bia"', '"ana"', "snake", secret) if word.encode() in traffic] == []
    assert friend.top._client.connection._socket.version() == "TLSv1.3"


INTERFACES = {
    "lo": ["127.0.0.1", "10.255.255.254", "::1"], "eth0": ["10.0.0.9"], "docker0": ["172.17.0.1"],
    "mybridge": ["10.9.0.1"], "wg0": ["100.64.0.7"],
    "wlan0": ["fe80::1%wlan0", "2001:db8::5", "192.168.1.5"],
}  # fmt: skip


@pytest.fixture
def interfaces(monkeypatch):
    def entry(ip):
        return SimpleNamespace(address=ip, family=socket.AF_INET6 if ":" in ip else socket.AF_INET)

    found = {name: list(map(entry, ips)) for name, ips in INTERFACES.items()}
    stats = {name: SimpleNamespace(isup=name != "eth0") for name in found}
    monkeypatch.setattr(addresses.psutil, "net_if_addrs", lambda: found)
    monkeypatch.setattr(addresses.psutil, "net_if_stats", lambda: stats)
    return found


def test_addresses_are_ranked_by_how_likely_a_friend_reaches_them(interfaces):
    assert [ip for ip, _name in addresses.reachable_at("::")][:5] == [
        "192.168.1.5",
        "2001:db8::5",
        "100.64.0.7",
        "10.9.0.1",
        "172.17.0.1",
    ]
    interfaces["wlan0"].pop()
    assert addresses.reachable_at("::")[0] == ("2001:db8::5", "wlan0")
    assert addresses.reachable_at("0.0.0.0")[0].ip == "100.64.0.7"


def test_the_host_sees_the_address_and_steps_to_another(evening, interfaces, monkeypatch):
    monkeypatch.setattr(
        addresses, "reachable_at", lambda _ip, all=addresses.reachable_at: all("::")
    )
    host = evening.enter("ana", "match", "snake", "--listen", "127.0.0.1:0")
    for address in "192.168.1.5", "2001:db8::5":
        word = re.search(r"termgames join (\w+)", host.screen)[1]
        assert f"{address} (wlan0)" in host.text
        assert Invite.parse(word).address == address
        host.press("tab")


@pytest.mark.parametrize("looks_away", [True, False])
def test_the_choice_passes_on_from_a_first_person_who_has_gone(evening, host, join, looks_away):
    friend = join()
    if looks_away:
        host.press(Alert.UNSEEN)
    evening.get_ready(friend).wait(100 if looks_away else 1000 * room.CHOOSING_SECONDS + 200)
    friend.press("right")
    assert "Mastermind" in evening.wait(100).apps[0].text
    evening.get_ready(friend)
    friend.press("n")
    assert "Watching" in evening.wait(100).apps[0].text


def test_a_host_who_runs_the_same_command_is_back_in_their_room(evening):
    with listen_on_network("127.0.0.1", 0) as unused:
        argv = "match", "snake", "--listen", f"127.0.0.1:{unused.getsockname()[1]}"
    host = evening.enter("ana", *argv)
    friend = evening.enter("bia", "join", evening.referee.invite.word, home=evening.home / "afar")
    host.press(Stop.HANGUP)
    evening.wait(100)
    friend.press("right")
    assert "1 ana" in evening.wait(100).enter("ana", *argv).text
    assert len(evening.referees) == 1


def test_a_guest_who_drops_out_keeps_the_match_and_a_closed_room_holds_no_seat(
    evening, host, join, tmp_path
):
    friend = join()
    evening.get_ready(host, friend).until(lambda: friend.game.heats_ended)
    evening.wait(100).frozen.add(friend)  # It is as if it had been killed.
    menu = evening.enter("bia", home=tmp_path / "afar")
    [kept] = menu.session.rounds.finished()
    assert kept.kind == "match"
    assert kept.end_ms > 3000
    assert "Rejoin" in menu.text
    evening.referees.pop().close()
    assert "Rejoin" not in menu.advance(2500).text


def test_on_windows_the_rooms_process_gets_no_window(monkeypatch, home):
    def refuse(command, creationflags, **settings):
        raise OSError(creationflags, "")

    monkeypatch.setattr(subprocess, "CREATE_NO_WINDOW", 0x08000000, raising=False)
    monkeypatch.setattr(subprocess, "Popen", refuse)
    with pytest.raises(OSError, match=str(0x08000000)):
        lobby.start_referee(str(home), "snake", "", None, 1)


def test_every_cut_invite_is_called_a_typo():
    dice = Random(1)
    for _invite in range(600):
        word = Invite("127.0.0.1", 4000, dice.randbytes(8).hex(), dice.randbytes(13).hex()).word
        for length in 24, 44:
            with pytest.raises(Failure, match="is not an invite"):
                Invite.parse(word[:length])
