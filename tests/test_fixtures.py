"""Data from released versions keeps opening. The files in fixtures/ are never regenerated."""

import json
import re
import shutil
import sys
from zlib import crc32

import pytest

from harness.helpers import ROOT, new_run
from termgames.games import GAMES
from termgames.play import progress
from termgames.play.stored import load
from termgames.store.challenges import Challenges
from termgames.store.players import Players
from termgames.store.rounds import select
from termgames.store.scores import Statistics

FIXTURES = ROOT / "tests/fixtures"


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("*/*.json")), ids=lambda path: path.name)
def test_a_released_replay_verifies(cli, path):
    status, output, _ = cli("replay", path, "--verify")
    assert status == 0
    assert "{outcome}, score {score}".format(**json.loads(path.read_text())) in output


def open_and_check_scores(version, home, scores):
    home.mkdir()
    shutil.copy(FIXTURES / f"{version}/termgames.db", home)
    expected = json.loads((FIXTURES / f"{version}/scores.expected").read_text())
    assert [{key: row[key] for key in expected[0]} for row in scores()] == expected


def check_league(version, cli):
    league = cli("standings", "--since", "2026-12-01", "--csv")[1]
    assert league == (FIXTURES / f"{version}/standings.expected").read_text()


def check_rounds(session):
    """Replay every stored round, and return them all."""
    rounds = select(session.database, "")
    assert [load(session, each).flaw() for each in rounds] == [""] * len(rounds)
    return rounds


def test_the_version_1_database_opens_whole(play, cli, scores, home):
    open_and_check_scores(1, home, scores)
    assert [cli("replay", round, "--verify")[0] for round in range(1, 12)] == [0] * 11

    app = play()
    assert app.terminal.canvas.look.theme == "colorblind"
    assert app.session.statistics.histogram("mastermind") == {3: 2}
    assert app.session.dailies.streak("2026-12-25") == 1
    assert app.choose("Mastermind").game.shape.pegs == 5
    assert play("resume").game.eaten == 3
    assert len(play().choose("Continue").press("down", "enter").game.turns) == 1
    assert "old rules" in play().choose("Scores").press("tab").screen


def test_the_version_2_database_opens_whole(play, cli, scores, home):
    open_and_check_scores(2, home, scores)
    league = cli("standings", "--since", "2026-12-01", "--csv")[1]
    earlier_columns = re.sub(r"(?m)(,student_id,student_name|,,)$", "", league)
    assert earlier_columns == (FIXTURES / "2/standings.expected").read_text()
    session = play().session
    rounds = check_rounds(session)
    assert {each.kind for each in rounds} == {"free", "seeded", "daily", "past", "match", "bot"}
    assert [Statistics(session.database, id).matches("berg", "") for id in (2, 3)] == [
        (0, 1),
        (1, 1),
    ]
    assert Players(session.database).with_key("SHA256:laptop").name == "one"
    assert session.keymap.custom == {"pause": ["b"]}
    assert "with the ghost" in play("resume").screen


def test_the_version_3_database_opens_whole(play, scores, home):
    open_and_check_scores(3, home, scores)
    session = play().session
    rounds = check_rounds(session)
    assert {each.kind for each in rounds} == {"free", "challenge", "shared", "match"}
    assert [sum(progress.stars(session, spec)) for spec in GAMES] == [3, 3, 3]
    assert Challenges(session.database, session.player).tally("tester", "bia") == (1, 0)
    assert [letter.sender for letter in Challenges(session.database, 2).waiting()] == ["two"]
    assert "► bia " in play().choose("Friends").text
    assert "Beat bia" in play("resume").screen
    assert "unsaved work" in play().choose("Make").choose("New: Snake puzzle").text


def test_the_version_4_database_opens_whole(play, cli, scores, home):
    open_and_check_scores(4, home, scores)
    check_league(4, cli)
    check_rounds(play().session)
    assert "bia 1 0-1" in play().choose("Friends").text


def test_the_version_5_database_opens_whole(play, cli, scores, home):
    open_and_check_scores(5, home, scores)
    check_league(5, cli)
    session = play().session
    check_rounds(session)
    assert session.dailies.streak("2027-03-01") == 1
    assert play("resume").game.coins_left > 50


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no arcade")
@pytest.mark.parametrize("version", [4, 5])
def test_a_released_arcades_backup_restores_with_its_students_codes(cli, home, version):
    folder = FIXTURES / str(version)
    assert cli("arcade", "--restore", folder / "arcade.backup")[0] == 0
    printed = cli("arcade", "--roster", folder / "class.csv")[1].splitlines()
    released = (folder / "roster.expected").read_text().splitlines()
    assert [line.split(",")[:2] for line in printed] == [line.split(",")[:2] for line in released]
    assert (home / "serve/door-code").exists() == (version == 5)


def test_a_released_link_code_makes_the_same_person(cli):
    code = (FIXTURES / "5/link.expected").read_text()
    assert cli("link", code.strip())[0] == 0
    assert cli("link")[1] == code


CODES = "".join(path.read_text() for path in sorted(FIXTURES.glob("*/codes.expected")))


@pytest.mark.parametrize("line", CODES.splitlines(), ids=lambda line: line[-30:])
def test_a_released_code_opens(cli, line):
    code, _space, what = line.partition(" ")
    assert cli("open", code)[:2] == (0, what + "\n")


def test_the_entries_of_the_courses_never_change():
    released = json.loads((FIXTURES / "3/courses.expected").read_text())
    for spec in GAMES:
        for (mode, level), start in zip(spec.course, released[spec.name], strict=False):
            run = new_run(spec, **spec.choice_of(mode), **{mode.course.option.name: level})
            assert fingerprint(run) == start, level


def fingerprint(run):
    state = run.mode.code.bot(run.game, 0).state()
    board = [
        state.get(key) for key in ("rows", "food", "rings", "coins", "you", "bill", "bob", "turns")
    ]
    return crc32(json.dumps([board, getattr(run.game, "goals", None)]).encode())
