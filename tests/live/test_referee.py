"""What the referee decides, with its code in this process."""

import threading
import time
from contextlib import closing

import pytest

from harness.players import rivals
from harness.referees import until
from termgames.engine.game import Result
from termgames.games import GAMES, snake
from termgames.live import adverts, referee
from termgames.live.follower import Follower
from termgames.live.person import Person
from termgames.live.results import store_match
from termgames.live.server import Listener, Server
from termgames.store import wins

ONE, TWO = (Person(1, name, name, True, None) for name in ("one", "two"))


def test_a_deserted_match_waits_for_its_players_and_is_then_played_out(home, monkeypatch, play):
    monkeypatch.setattr(referee, "DESERTED_SECONDS", 0.5)
    with closing(Server(listener := Listener.open(str(home)))) as server:
        advert = adverts.Advert(listener.id, "snake", [], [], 0, "waiting")
        judge = referee.Referee(server, snake.SPEC, advert, str(home), expected=1)
        thread = threading.Thread(target=judge.run, daemon=True)
        thread.start()
        follower = Follower(str(home), advert, {spec.name: spec for spec in GAMES})
        began = time.monotonic()
        follower.send(join=ONE)
        until(lambda: follower.catch_up() or follower.simulation)
        follower.connection.close()
        thread.join(30)
    assert time.monotonic() - began > 0.5
    assert [each.kind for each in play().session.rounds.finished()] == ["match"]


@pytest.mark.parametrize("present", [True, False])
def test_a_win_counts_only_for_somebody_who_is_there_at_the_end(home, play, present):
    run = rivals.play(snake.SPEC, ["hard", "easy"], 1)
    assert run.game.results()[0] == Result("win", 3)
    store_match(str(home), run, [ONE, TWO], [present, True])
    table = wins.table(play().session.database, "snake")
    assert sorted(table) == [("one", present, 1), ("two", 0, 1)]


@pytest.mark.parametrize(
    ("has_hidden_boards", "allowed"), [(True, ["three"]), (False, ["one", "three", adverts.GUEST])]
)
def test_a_duel_is_closed_to_its_players_and_to_guests(has_hidden_boards, allowed):
    advert = adverts.Advert(
        "id", "game", ["One"], ["one"], 0, "playing", has_hidden_boards=has_hidden_boards
    )
    assert [
        who for who in ("one", "three", adverts.GUEST) if adverts.may_watch(advert, who)
    ] == allowed
