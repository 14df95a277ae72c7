"""Evenings in a room on one data folder, on the fake clock."""

import pytest

from harness.helpers import matches_won
from termgames.arcade.visit import Visit, VisitLimits
from termgames.rooms.shared import adverts
from termgames.rooms.shared.messages import Act, Choose
from termgames.terminal.events import Alert


def meet(evening, game="snake", *flags, heats=1):
    ana, bia = (evening.enter(name, "match", game, *flags) for name in ("ana", "bia"))
    ana.select("Heats to win")
    for _less in range(3 - heats):
        ana.press("left")
        evening.wait(0)
    return ana, bia


def lose(evening, loser):
    """Steer a snake into the nearer wall, heat after heat."""
    while not loser.simulation.over:
        if loser.game.phase == "running":
            head = loser.game.snakes[loser.top._round.seat].head
            loser.press("up" if head[1] < 9 else "down")
        evening.wait(200)


def history(app):
    return [(each.name, each.outcome) for each in app.session.rounds.finished()]


def test_a_whole_evening(evening, cli):
    ana, bia = meet(evening)
    assert ana.terminal.bells == 1
    assert "2 bia not ready" in ana.text
    evening.get_ready(ana)
    assert bia.terminal.title == "termgames: Everybody else is ready"
    assert "Heat 1" not in ana.text
    evening.get_ready(bia)
    assert "Heat 1" in ana.text
    assert ana.terminal.title == "termgames: The match is starting"
    lose(evening, ana)
    assert "You lose" in ana.text
    assert "You win" in bia.text
    evening.wait(3500)
    assert ana.words.startswith("bia #2 wins")
    assert "bia 1 win" in ana.press("esc").text
    assert "Enter rematch" in ana.text

    caio = evening.get_ready(ana, bia).enter("caio", "match", "snake")
    assert "Watching" in caio.text
    assert "1 watching" in ana.text
    lose(evening, bia)
    evening.wait(3500)
    for app in ana, bia, caio:
        app.press("esc")
    ana.select("Game").press("left")
    evening.get_ready(ana, bia, caio)
    assert caio.simulation.spec.name == "berg"
    assert caio.game.names == ["ana", "bia", "caio"]

    bia.close()
    assert "The computer plays for 2" in evening.wait(100).apps[0].text
    bia = evening.enter("bia").choose("Rejoin")
    evening.wait(500)
    assert "Heat 1" in bia.text
    assert "The computer plays" not in ana.text
    for app in bia, caio:
        app.top._client.send(Act("resign"))
    evening.until(lambda: ana.words.startswith("You win by forfeit"), 5000)
    assert "0-0" not in ana.text
    assert "3 matches" in ana.press("esc").text
    assert [matches_won(app) for app in (ana, bia)] == [(1, 2), (1, 2)]
    assert [cli("replay", id, "--verify")[0] for id in range(1, 8)] == [0] * 7
    for app in ana, bia, caio:
        app.press("q")
    assert evening.wait(100).referees == []


def test_rooms_gather_strangers_and_keep_friends_apart(evening):
    one, _two = meet(evening)
    friend = evening.enter("three", "match", "snake", "--room", "Abc")
    assert "2 bia" in one.text
    assert "three" not in one.text
    assert "2 waiting" in evening.enter("four").screen
    evening.enter("five", "match", "berg", "--room", "abc")
    assert "2 five" in friend.text


def test_alone_one_enter_plays_the_computer_and_a_doubled_one_does_not(evening):
    app = evening.enter("ana").choose("Play together").press("enter", "enter")
    assert "Waiting" in evening.wait(1000).apps[0].text
    assert "Computer 2" in evening.get_ready(app).apps[0].text


def test_only_the_opener_chooses_and_a_change_makes_nobody_ready(evening):
    ana, bia = meet(evening, heats=3)
    evening.get_ready(bia)
    bia.top._client.send(Choose("berg", {}))
    ana.select("Level").press("right")
    evening.wait(0)
    ana.select("Computers").press("right")
    evening.get_ready(ana)
    assert "Level Castle" in bia.text
    assert "2 bia not ready" in bia.text
    evening.get_ready(bia)
    assert bia.simulation.options["arena"]["name"] == "Castle"
    assert len(bia.game.seats) == 3


@pytest.mark.parametrize("looks_away", [Alert.UNSEEN, "?", 61_000])
def test_nobody_is_started_into_a_match_that_they_are_not_looking_at(evening, looks_away):
    ana, bia = meet(evening)
    evening.get_ready(ana)
    evening.wait(looks_away) if type(looks_away) is int else ana.press(looks_away)
    evening.get_ready(bia).wait(1000)
    assert "Waiting" in bia.text
    assert ana.terminal.title.endswith("is ready")


def test_the_opener_can_start_without_somebody_who_never_gets_ready(evening):
    ana, bia = meet(evening)
    evening.get_ready(ana).apps[0].press("n")
    assert "Heat 1" in evening.wait(0).apps[0].text
    assert "Watching" in bia.text


@pytest.mark.parametrize("dead", ["process", "link"])
def test_a_dead_connection_leaves_within_ten_seconds(evening, dead):
    ana, bia = meet(evening)
    if dead == "process":
        evening.frozen.add(bia)
    else:
        bia.terminal.link.silent_ms = 2000
    evening.until(lambda: "bia" not in ana.text, most_ms=7000)
    evening.frozen.clear()
    assert "fell silent" in evening.wait(100).apps[1].text


def test_somebody_who_comes_back_replaces_their_old_self(evening):
    old, bia = meet(evening)
    new = evening.enter("ana", "match", "snake")
    assert bia.text.count("ana") == 1
    assert "another terminal" in old.text
    evening.get_ready(new, bia)
    lose(evening, bia)
    assert "You win" in new.text
    assert history(new)[::-1] == [("ana", "win"), ("bia", "loss")]


def test_leaving_a_match_asks_and_forfeits(evening):
    ana, bia = meet(evening, heats=3)
    evening.get_ready(ana, bia)
    assert "you forfeit" in ana.press("q").text
    assert "Heat 1" in ana.press("enter").text
    ana.press("q").choose("Yes, forfeit")
    evening.wait(100)
    assert "You win" in bia.text
    assert "ana #1 forfeited" in bia.words
    assert "Rejoin" not in evening.enter("ana").text


def test_a_win_of_the_stand_in_is_not_the_persons(evening):
    ana, bia = meet(evening)
    evening.get_ready(ana, bia).apps[0].press("?")
    lose(evening, bia)
    assert "The computer played most of it for ana" in bia.words
    assert {outcome for _name, outcome in history(bia)} == {"loss"}
    assert [matches_won(app) for app in (ana, bia)] == [(0, 1), (0, 1)]


def test_the_computer_plays_only_while_the_help_is_open(evening):
    ana, bia = meet(evening)
    evening.get_ready(ana, bia).apps[0].press("?")
    assert "The computer plays for 1" in evening.wait(100).apps[1].text
    ana.press("esc", "up")
    assert "The computer plays" not in evening.wait(100).apps[1].text


def test_two_logins_on_one_folder_keep_their_own_names(play, monkeypatch):
    play().session.rename("Beatriz")
    assert play().session.name == "Beatriz"
    monkeypatch.setattr("termgames.terminal.user.login_name", lambda: "other")
    assert play().session.name == "other"


def test_guests_are_different_people_and_get_no_private_room(evening):
    def guest(*flags):
        return evening.enter("", "match", "snake", *flags, venue=Visit([], VisitLimits()))

    one = guest("--room", "x")
    two = guest("--room", "x")
    assert "2 Guest 2" in one.text
    evening.get_ready(one, two).apps[0].press("?")
    assert "Waiting" in guest().text
    assert len(evening.referees) == 2


def test_more_people_than_seats_take_turns(evening):
    apps = [evening.enter(name, "match", "mastermind", "--room", "x") for name in "abc"]
    evening.get_ready(*apps)
    assert apps[2].game.names == ["a", "b"]
    assert "Watching" in apps[2].text
    apps[0].top._client.send(Act("resign"))
    evening.wait(3500).get_ready(*apps)
    assert apps[2].game.names == ["a", "c"]


def test_a_watcher_sees_names_the_score_and_what_happened(evening):
    ana, bia = meet(evening, heats=2)
    fan = evening.get_ready(ana, bia).enter("fan", "watch")
    evening.wait(100)
    assert "Watching ana, bia" in fan.text
    assert fan.text.count("bia") == 3
    assert "1 watching" in ana.text
    evening.until(lambda: ana.game.phase == "running")
    ana.press("up" if ana.game.snakes[0].head[1] < 9 else "down")
    evening.until(lambda: "Heat to bia #2: ana #1 hit the wall" in fan.text, 2000)


def test_a_match_is_hidden_if_one_of_its_players_wants_no_spectators(evening, home):
    evening.enter("ana").choose("Settings").choose("Spectators")
    evening.get_ready(evening.enter("ana", "match", "snake"))
    [advert] = adverts.read_all(str(home))
    assert advert.state == "playing"
    assert not adverts.may_watch(advert, "bia")


def test_a_win_over_a_guest_is_not_in_the_table_of_wins(evening):
    ana = evening.enter("ana", "match", "snake")
    guest = evening.enter("", "match", "snake", venue=Visit([], VisitLimits()))
    evening.get_ready(ana, guest).apps[1].top._client.send(Act("resign"))
    evening.wait(100)
    assert history(ana) == [("ana", "win")]
    assert matches_won(ana) == (0, 0)


def test_a_room_plays_the_hosts_own_level_for_a_friend_who_has_no_such_file(
    evening, home, tmp_path
):
    ana = evening.enter("ana", "match", "snake", "--listen", "127.0.0.1:0")
    rows = ["#" * 32, *["#" + " " * 30 + "#"] * 8, "#   @" + " " * 26 + "#", "#" * 32]
    (home / "levels/zoo.nsnake").write_text("\n".join(rows))
    invite = ana.press("y").terminal.clipboard.split()[-1]
    bia = evening.enter("bia", "join", invite, home=tmp_path / "afar")
    ana.select("Level").press("left")
    evening.wait(200).get_ready(ana, bia)
    evening.until(lambda: "Heat 1" in bia.text)
    assert (bia.game.field.width, bia.game.field.height) == (30, 9)
