"""Sending a round or a level to a friend, and answering it."""

import re
from contextlib import closing
from random import Random

import pytest

from harness.driver import Driver
from harness.evening import Login
from harness.helpers import ENTER, ROOT, feed, new_run, secret_of, solve
from termgames.arcade.visit import Visit, VisitLimits
from termgames.errors import BadInput
from termgames.games import mastermind
from termgames.sharing import codes
from termgames.store.challenges import MOST_FROM_ONE, Challenges
from termgames.terminal.events import Paste
from tests.ui.test_sizes import LOOKS, at_every_size

PUZZLE = ROOT / "termgames/games/snake/puzzles/breakfast.nsnake"


@pytest.fixture
def friend(tmp_path):
    apps = []

    def start(*argv, **settings):
        apps.append(Driver(tmp_path / "afar", *argv, venue=Login("bia"), **settings))
        return apps[-1]

    yield start
    for app in apps:
        app.close()


def test_a_challenge_is_played_compared_and_answered(play, friend, cli):
    mine = solve(play("mastermind"), misses=2)
    sentence, line = mine.press("y").terminal.clipboard.splitlines()
    assert sentence == "tester got 80 points in Mastermind (Solo). Beat it:"
    code = line.removeprefix("termgames open ")
    assert cli("share")[1] == code + "\n"
    assert code in mine.screen.replace("\n", "")
    assert cli("open", code)[1] == "A challenge from tester: Mastermind, 80 points\n"
    app = friend().press(Paste(f"beat this! `{code}`"))
    assert app.game.turns == []
    assert app.top._scene.view.ghost is None
    assert "Beat tester" in app.screen
    assert "You beat tester" in solve(app.press(*"1234", "enter", "q") and friend("resume")).words
    again = solve(friend("open", code), misses=9)
    assert "So far: you 1, tester 0" in again.words
    assert again.session.scores.tables("mastermind") == []
    reply = solve(friend("open", code)).press("y").terminal.clipboard
    for _twice in range(2):
        words = play("open", reply).words
        assert "bia wins" in words
        assert "Score 80 100" in words
        assert "you 0, bia 1" in words


def test_a_reply_has_its_scores_beside_their_label_or_on_a_narrow_card_below_it(play, friend, cli):
    solve(play("mastermind"), misses=2)
    reply = solve(friend("open", cli("share")[1].strip())).press("y").terminal.clipboard
    rows = play("open", reply, size=(120, 30)).screen.splitlines()
    assert any(re.search(r"Score\s+80\s+100", row) for row in rows)
    assert re.search(r"Score\s+│ *\n.*│\s+80\s+100", play("open", reply).screen)


def test_in_real_time_the_senders_run_is_a_ghost(play, friend, cli):
    app = play("snake")
    feed(app.simulation, 2)
    app.press("up").advance(99_000)
    theirs = friend("open", cli("share")[1].strip())
    assert theirs.simulation.seed == app.simulation.seed
    assert "ghost" in theirs.press("up").screen


def test_a_false_score_is_refused(play, cli):
    solve(play("mastermind"), misses=2)
    challenge = codes.decode(cli("share")[1])
    record = challenge.record._replace(results=(challenge.record.results[0]._replace(score=100),))
    status, _output, errors = cli(
        "open", codes.encode_round(challenge._replace(record=record), bytes(32))
    )
    assert status == 2
    assert "score is not true" in errors


@pytest.mark.parametrize("tells_its_day", [True, False])
def test_a_daily_round_is_played_neither_early_nor_twice(
    play, friend, cli, monkeypatch, tells_its_day
):
    solve(play("daily", "mastermind"))
    challenge = codes.decode(cli("share")[1])
    code = codes.encode_round(
        challenge if tells_its_day else challenge._replace(day=None), bytes(32)
    )
    with pytest.raises(BadInput, match="play it first"):
        friend("open", code)
    solve(friend("daily", "mastermind"), misses=1)
    assert "tester wins" in friend("open", code).words
    monkeypatch.setattr("termgames.days.today", lambda: "2027-02-28")
    with pytest.raises(BadInput, match="not come yet"):
        friend("open", code)


def test_a_level_is_shared_played_kept_and_written(friend, cli, tmp_path):
    assert cli("share", PUZZLE, "--output", tmp_path / "code.txt")[:2] == (0, "")
    assert cli("open", tmp_path / "code.txt")[1] == "Snake puzzle: Breakfast (8x5), by tester\n"
    app = friend("open", str(tmp_path / "code.txt")).press("ctrl-s", "ctrl-s")
    assert "Par 5" in app.text
    assert [path.name for path in tmp_path.glob("afar/puzzles/*")] == ["breakfast.nsnake"]
    statuses = [
        cli("open", tmp_path / "code.txt", "--output", tmp_path / "b.nsnake")[0]
        for _twice in range(2)
    ]
    assert statuses == [0, 1]
    assert cli("snake", "solve", tmp_path / "b.nsnake")[1] == "par 5: 22441\n"


def test_a_puzzle_with_no_solution_is_not_shared(cli, tmp_path):
    (tmp_path / "a.nsnake").write_text("d=0\nstart\n#####\n#@#o#\n#####\nend\n")
    status, output, errors = cli("share", tmp_path / "a.nsnake")
    assert status == 2
    assert output == ""
    assert "no solution" in errors


def test_a_picker_shares_with_one_key(play):
    app = play().press("o").choose("Level").select("Castle").press("y")
    assert codes.decode(app.terminal.clipboard).level["name"] == "Castle"


def test_in_an_arcade_a_challenge_waits_in_the_menu_within_limits(play):
    def visit(name, *argv):
        app = play(*argv, venue=Visit([name], VisitLimits()))
        return app.press(*name, "enter").advance(999) if "Choose a name" in app.text else app

    def send(to):
        return ana.advance(999).press("enter", *to).advance(999).press("enter").text

    visit("bia")
    visit("caio").choose("Settings").choose("Challenges")
    ana = solve(visit("ana", "mastermind")).press("y")
    assert "takes no challenges" in send("caio")
    ana.press("esc")
    assert ["waits in bia" in send("bia") for _count in range(MOST_FROM_ONE + 1)] == [
        True
    ] * MOST_FROM_ONE + [False]
    bia = visit("bia").choose("Friends")
    at_every_size(bia)
    assert "Beat ana" in bia.choose("ana").screen
    assert "Friends 3" in visit("bia").text


@LOOKS
def test_the_screens_fit_every_window(play, friend, language, look):
    mine = at_every_size(app := solve(play("mastermind", "--lang", language, **look)).press("y"))
    theirs = solve(friend("open", app.terminal.clipboard, "--lang", language, **look))
    answered = at_every_size(theirs)
    compared = at_every_size(
        play("open", theirs.press("y").terminal.clipboard, "--lang", language, **look)
    )
    assert len({mine, answered, compared}) == 3


def test_a_code_under_a_friends_name_leaves_their_tally_alone(play, friend, tmp_path):
    def challenge(app):
        return solve(app, misses=2).press("y").terminal.clipboard

    assert "you 1, bia 0" in solve(play("open", challenge(friend("mastermind")))).words
    with closing(Driver(tmp_path / "other", "mastermind", venue=Login("bia"))) as impostor:
        assert "you 0, bia 1" in solve(play("open", challenge(impostor)), misses=9).words
    assert "you 2, bia 0" in solve(play("open", challenge(friend("mastermind")))).words


def test_a_stored_tally_goes_on_and_an_unsigned_code_cannot_change_it(play, friend):
    session = play().session
    Challenges(session.database, session.player).count("tester", "bia", "an old board", "loss")
    code = solve(friend("mastermind"), misses=2).press("y").terminal.clipboard
    body = next(codes.bodies_in(code))
    words = solve(play("open", codes.spelt(b"\x01" + body[1:-96]))).words
    assert "you 0, bia 1" in words
    assert "not counted" in words
    assert "you 1, bia 1" in solve(play("open", code)).words
    with pytest.raises(BadInput, match="damaged"):
        codes.decode(codes.spelt(body[:-1] + bytes([body[-1] ^ 1])))


@pytest.fixture
def long_code():
    """The code of a round with thousands of actions, near the longest that `share` prints."""
    run = new_run(mastermind.SPEC)
    dice = Random(1)
    for _mark in range(19_000):
        run.advance(run.now + dice.randrange(1000))
        run.act(f"mark {dice.randint(1, 4)}{dice.randint(1, 6)}")
    run.act(f"guess {secret_of(1)}")
    code = codes.encode_round(codes.Challenge("bia", run.record()), bytes(32))
    assert 0.6 * codes.MAX_LENGTH < len(code) <= codes.MAX_LENGTH
    return code


def test_the_longest_code_opens_by_every_way_in(long_code, play, spawn, piped, monkeypatch):
    from termgames.arcade import visitor

    assert "Beat bia" in play().press(Paste(long_code)).screen
    prompt = play().choose("Make").choose("Open a code").press(Paste(long_code))
    assert "Beat bia" in prompt.press("enter").screen
    assert "from bia" in piped("open", long_code).stdout
    spawn("open", "-").wait_for("Paste").send(long_code + ENTER).wait_for("Beat bia")
    monkeypatch.setenv("SSH_ORIGINAL_COMMAND", f"open {long_code}")
    assert visitor.command() == ["open", long_code]


def test_a_challenge_awaits_an_answer_under_rivals_until_it_has_one(play, friend):
    message = solve(friend("mastermind"), misses=2).press("y").terminal.clipboard
    play().press(Paste(message), "q")
    assert "Friends 1" in play().text
    rivals = play().choose("Friends")
    assert "bia: your move 0-0" in rivals.text
    solve(rivals.press("enter")).advance(999).press("q")
    assert "► bia 1-0" in rivals.text
    assert "Friends 1" not in play().text
    assert "Solo against bia 100 points" in play().choose("Replays").text


def test_a_reply_offers_a_rematch_on_a_new_board(play, friend):
    mine = solve(play("mastermind", "--pegs", "5"), misses=2)
    theirs = solve(friend().press(Paste(mine.press("y").terminal.clipboard)))
    app = play().press(Paste(theirs.press("y").terminal.clipboard))
    assert "bia wins" in app.words
    assert "Enter rematch" in app.text
    rematch = app.press("enter").simulation
    assert rematch.seed != theirs.simulation.seed
    assert rematch.game.shape.pegs == 5


SOLUTION = "right", "right", "down", "down", "left"


def test_a_level_goes_from_the_editor_under_its_name_with_its_authors_score(play, friend):
    app = play().choose("Make").choose("Copy: Snake puzzle").choose("Breakfast").press("tab")
    message = app.press(*SOLUTION).advance(999).press("y").terminal.clipboard
    assert message.startswith('tester made a Snake puzzle, "Breakfast", and got 5 moves, par 5.')
    theirs = friend().press(Paste(message))
    assert "Match tester: 5 moves" in theirs.text
    assert "Breakfast, by tester" in theirs.press(SOLUTION[0]).text
    reply = play().press(Paste(theirs.press(*SOLUTION[1:], "y").terminal.clipboard))
    assert "Level with bia" in reply.advance(9000).words


def test_a_nameless_level_is_named_as_it_is_sent(play, friend):
    app = play().choose("Make").choose("New: Snake level").press("c", *"Zoo", "enter")
    assert "Zoo, by tester" in friend().press(Paste(app.terminal.clipboard)).text


def test_a_puzzles_author_sees_a_solution_without_solving_it(play, friend, cli):
    theirs = friend().press(Paste(cli("share", PUZZLE)[1]))
    for key in SOLUTION:
        theirs.advance(300).press(key)
    app = play().press(Paste(theirs.advance(999).press("y").terminal.clipboard))
    assert "Moves 0" in app.text
    assert "Solved" in app.advance(9000).text
    assert "your move" not in play().choose("Friends").text


def test_a_row_says_which_stage_was_played_and_in_what_unit(play):
    play("course", "snake", "37").press("up").advance(9000)
    assert "Snake: Trials, Open field 0 stars" in play().choose("Replays").text
