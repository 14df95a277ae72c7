"""Data from released versions keeps opening. The files in fixtures/ are never regenerated."""

import json
import shutil

import pytest

from harness.helpers import ROOT
from termgames.player.stored import load
from termgames.store import wins
from termgames.store.listings import select
from termgames.store.players import Players

FIXTURES = ROOT / "tests/fixtures"


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("*/*.json")), ids=lambda path: path.name)
def test_a_released_replay_verifies(cli, path):
    status, output, _ = cli("replay", path, "--verify")
    assert status == 0
    assert "{outcome}, score {score}".format(**json.loads(path.read_text())) in output


def test_the_version_1_database_opens_whole(play, cli, scores, home):
    home.mkdir()
    shutil.copy(FIXTURES / "1/termgames.db", home)
    expected = json.loads((FIXTURES / "1/scores.expected").read_text())
    assert [{key: row[key] for key in expected[0]} for row in scores()] == expected
    assert [cli("replay", round, "--verify")[0] for round in range(1, 12)] == [0] * 11

    app = play()
    assert app.terminal.canvas.look.theme == "colorblind"
    assert app.session.statistics.histogram("mastermind") == {3: 2}
    assert app.session.dailies.streak("mastermind", "2026-12-25") == 1
    assert app.choose("Mastermind").game.shape.pegs == 5
    assert play("resume").game.eaten == 3
    assert len(play().choose("Continue").press("down", "enter").game.turns) == 1
    assert "Best 80" in play("mastermind").screen


def test_the_version_2_database_opens_whole(play, cli, scores, home):
    home.mkdir()
    shutil.copy(FIXTURES / "2/termgames.db", home)
    expected = json.loads((FIXTURES / "2/scores.expected").read_text())
    assert [{key: row[key] for key in expected[0]} for row in scores()] == expected
    league = cli("standings", "--since", "2026-12-01", "--csv")[1]
    assert league == (FIXTURES / "2/standings.expected").read_text()
    session = play().session
    rounds = select(session.database, "")
    assert [load(session, each).flaw() for each in rounds] == [""] * len(rounds)
    assert {each.kind for each in rounds} == {"free", "seeded", "daily", "past", "match", "bot"}
    assert wins.table(session.database, "berg") == [("two", 1, 1), ("one", 0, 1)]
    assert Players(session.database).with_key("SHA256:laptop").name == "one"
    assert session.keymap.custom == {"pause": ["b"]}
    assert "with the ghost" in play("resume").screen
