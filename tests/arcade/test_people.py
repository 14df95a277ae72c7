"""Players, their keys, their names, and what they may store."""

import re
import sys
import time

import pytest

from harness.helpers import solve
from termgames.arcade.visit import Visit, VisitLimits
from termgames.cli.commands import build_parser
from termgames.errors import BadInput
from termgames.games import GAMES
from termgames.store import saving as pruning
from termgames.store.players import Players

posix = pytest.mark.skipif(sys.platform == "win32", reason="an arcade needs POSIX")


@pytest.fixture
def knock(play):
    """A new key, at the question for a name."""
    return lambda key, origin="", **limits: play(
        venue=Visit([f"SHA256:{key}"], VisitLimits(**limits), origin)
    )


def test_a_second_key_joins_by_a_code_that_works_once_and_briefly(visit, knock, monkeypatch):
    def code():
        return re.search(
            r"\w{4}-\w{4}-\w{4}", visit("one").choose("Settings").choose("Add an SSH").screen
        )[0]

    first = code()
    assert "wrong" in knock("guesser").press(*"AAAA-AAAA-AAAA", "enter").words
    assert knock("laptop").press(*first.lower(), "enter").session.name == "one"
    assert knock("laptop").session.player == visit("one").session.player
    assert "wrong, used" in knock("third").press(*first, "enter").words
    second = code()
    later = time.time() + 601
    monkeypatch.setattr(time, "time", lambda: later)
    assert "too old" in knock("third").press(*second, "enter").words


@pytest.mark.parametrize(
    "name", ["Вruno", "BRUN0", "brunο", "Bruno.", "BiIl", "Guest", "convidado", "Guеst"]
)
def test_look_alikes_and_the_guest_label_are_refused(visit, knock, name):
    for taken in "Bruno", "Bill":
        visit(taken)
    assert "looks like" in knock("new").press(*name, "enter").words


@pytest.mark.parametrize("name", ["Bruna", "Борис", "Lila", "Bill 2"])
def test_other_names_are_not(visit, name):
    for taken in "Bruno", "Bill", "Ilia":
        visit(taken)
    assert visit(name).session.name == name


@posix
def test_a_rename_by_order_locks_the_name_and_retires_the_old_one(visit, knock, cli, scores):
    under_way = visit("rude", "mastermind").press("1", "m")
    solve(visit("rude", "mastermind"))
    assert cli("arcade", "--rename-player", "rude", "polite")[0] == 0
    solve(under_way.press("backspace"))
    assert [row["player"] for row in scores()] == ["polite"] * 2
    assert (
        "locked your name"
        in visit("rude").choose("Settings").choose("Name").press("x", "enter").screen
    )
    assert "taken" in knock("new").press(*"RUDE", "enter").words


@posix
def test_a_ban_keeps_the_results(visit, ask, cli, scores):
    solve(visit("one", "mastermind"))
    cli("arcade", "--ban", "one")
    assert ask("one", "scores")[0] == 1
    assert "banned" in ask("one", "scores")[2]
    assert len(scores()) == 1
    cli("arcade", "--unban", "one")
    assert ask("one", "scores")[0] == 0


def test_new_players_are_limited_by_address_and_nobody_else_suffers(knock):
    for key in "a", "b":
        knock(key, "192.0.2.1", max_new_players=2).press(key, "enter")
    late = knock("c", "192.0.2.1", max_new_players=2)
    assert "you are a guest" in late.screen
    assert late.session.is_guest
    assert not knock("a", "192.0.2.1", max_new_players=2).session.is_guest
    assert not knock("d", "192.0.2.2", max_new_players=2).press("d", "enter").session.is_guest


def test_unfinished_rounds_and_odd_tables_are_capped(visit, monkeypatch):
    monkeypatch.setattr(pruning, "MOST_UNFINISHED", 3)
    monkeypatch.setattr(pruning, "MOST_BESTS", 2)
    other = solve(visit("other", "mastermind", "--attempts", "20")).session
    solve(visit("one", "mastermind"))
    visit("one", "daily", "mastermind")
    for attempts in range(20, 28):
        visit("one", "berg", max_rounds=2).press("enter", "q")
        session = solve(
            visit("one", "mastermind", "--attempts", str(attempts), max_rounds=2)
        ).session
    assert [each.kind for each in session.rounds.unfinished()] == ["free", "free", "daily"]
    assert [each.table.settings.get("attempts") for each in session.rounds.finished()] == [
        27,
        26,
        25,
        None,
    ]
    assert len(other.rounds.finished()) == 1
    assert len(session.scores.tables("mastermind")) == 5


@pytest.mark.parametrize(("mib", "kept"), [(15, 2), (16, 1)])
def test_a_visitor_keeps_16_mib_of_rounds(visit, mib, kept):
    database = solve(visit("one", "mastermind")).session.database
    database.write_now(lambda sql: sql.execute("UPDATE records SET log = ?", ["x" * mib * 2**20]))
    assert len(solve(visit("one", "mastermind")).session.rounds.finished()) == kept


def test_the_bytes_are_capped_too(visit, monkeypatch):
    monkeypatch.setattr(pruning, "MOST_LOG_BYTES", 1000)
    for _count in range(9):
        session = solve(visit("one", "mastermind"), misses=5).session
    assert 2 <= len(session.rounds.finished()) <= 5


@pytest.mark.parametrize("day", ["2027-03-01", "2027-03-02"], ids=["classic", "puzzle"])
def test_each_daily_mastermind_is_the_same_problem_shuffled(visit, monkeypatch, day):
    monkeypatch.setattr("termgames.days.today", lambda: day)
    games = [visit(name, "daily", "mastermind").game for name in "abcde"]
    assert len({game.secret for game in games}) >= 3
    assert len({tuple(turn.answer for turn in game.turns) for game in games}) == 1
    assert visit("a", "daily", "mastermind").game.secret == games[0].secret


# Each is safe for a visitor, or else refused. A new command or flag must be added to one.
SAFE = """snake mastermind berg daily match watch bot resume scores standings replay
    --help --version --ascii --no-ascii --color --no-color --lang --seed --plain --rounds --json
    --csv --excel --since --until --room --verify --review --mode --level --size --length
    --speed --wrap --heats course --strict --evil --you-answer share open
    --max-turns --example --smooth --no-smooth --share
    --inspect --players --rivals --skill --puzzle --ladder --two-player --computer --pegs --colors
    --attempts --repeats --strategy --difficulty --map --coins --step"""
REFUSED = "link serve arcade solve --export join --listen edit --output arena"


def words_of(parser):
    for action in parser._actions:
        yield from (flag for flag in action.option_strings if flag.startswith("--"))
        for name, command in action.choices.items() if isinstance(action.choices, dict) else ():
            if hasattr(command, "_actions"):
                yield from [name] if name in REFUSED.split() else (name, *words_of(command))


def test_every_command_is_either_safe_for_visitors_or_refused():
    games = {spec.name: spec for spec in GAMES}
    assert set(words_of(build_parser(games, for_visitor=True))) == set(SAFE.split())
    assert set(words_of(build_parser(games))) == {*SAFE.split(), *REFUSED.split()}


def test_a_player_has_ten_keys_at_most(visit):
    players = Players(visit("one").session.database)
    for number in range(9):
        players.add_key(players.called("one"), f"SHA256:{number}")
    with pytest.raises(BadInput, match="10 keys at most"):
        players.add_key(players.called("one"), "SHA256:more")
