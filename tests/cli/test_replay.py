import json
import subprocess
import sys

import pytest

from harness.helpers import SCRIPT, feed, solve


@pytest.fixture
def exported(play, cli, tmp_path):
    app = play("snake", "--level", "pillars", "--seed", "2")
    feed(app.simulation, 4)
    app.press("x").advance(60_000)
    path = tmp_path / "replay.json"
    assert cli("replay", "--export", path)[0] == 0
    return path


def edit(path, **fields):
    path.write_text(json.dumps(json.loads(path.read_text()) | fields))


def test_an_export_stands_alone_and_verifies(cli, exported, monkeypatch, tmp_path):
    monkeypatch.setenv("TERMGAMES_HOME", str(tmp_path / "elsewhere"))
    data = json.loads(exported.read_text())
    assert data["format"] == 3
    assert data["game"] == "snake"
    assert data["seed"] == 2
    assert len(data["options"]["level"]["rows"]) == 20
    assert cli("replay", exported, "--verify") == (0, f"Snake: loss, score {data['score']}\n", "")


@pytest.mark.parametrize("claim", [{"score": 9999}, {"outcome": "win"}, {"actions": []}])
def test_a_false_claim_exits_1(cli, exported, claim):
    edit(exported, **claim)
    status, _, errors = cli("replay", exported, "--verify")
    assert status == 1
    assert "claims another" in errors


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_text(path.read_text()[:200]), "cut short"),
        (lambda path: path.write_text(" " * (2**24 + 1)), "16 MiB"),
        (lambda path: path.write_text("[" * 500_000), "nested too deeply"),
        (lambda path: path.write_text('{"name": "x"}'), "not a termgames replay"),
        (lambda path: path.write_bytes(bytes(range(256))), "not JSON"),
        (lambda path: path.unlink(), "no such file"),
        (lambda path: edit(path, format=5), "newer termgames"),
        (lambda path: edit(path, rules=99), "newer termgames"),
        (lambda path: edit(path, game="chess"), "chess"),
        (lambda path: edit(path, end=10**9), "24 hours"),
        (lambda path: edit(path, actions=[[5, "up"], [4, "up"]]), "'actions'"),
    ],
)
def test_a_bad_file_exits_2_with_the_cause(cli, exported, spoil, cause):
    spoil(exported)
    status, _, errors = cli("replay", exported, "--verify")
    assert status == 2
    assert errors.count("\n") == 1
    assert cause in errors
    assert "replay.json" in errors


def test_no_wrong_value_in_any_field_is_an_internal_error(cli, exported):
    data = json.loads(exported.read_text())
    wrong = None, True, -1, 1.5, 10**30, "", "\ud800", [], [[]], {}, {"name": "", "rows": [""]}
    for value in wrong:
        for fields in data, data["options"]:
            for name, right in list(fields.items()):
                fields[name] = value
                exported.write_text(json.dumps(data))
                fields[name] = right
                assert "internal" not in cli("replay", exported, "--verify")[2], (name, value)


def test_an_export_replaces_only_another_replay(cli, exported):
    assert cli("replay", "--export", exported)[0] == 0
    exported.write_text("my notes")
    assert cli("replay", "--export", exported)[0] == 1
    assert exported.read_text() == "my notes"


def test_watching_with_pause_speed_and_seeking(play, exported):
    app = play("replay", str(exported)).advance(1000)
    at = app.simulation.now
    assert 800 < at <= 1000
    assert "Paused" in app.press(" ").advance(5000).screen
    assert app.simulation.now == 1000
    assert 2700 < app.press("up", " ").advance(1000).simulation.now <= 3000
    assert "Game over" in app.press("end").screen
    assert app.deadline is None
    assert "Game over" not in app.press("left").screen
    assert app.press("home").simulation.now == 0


def test_rounds_that_are_not_ranked_can_be_watched_too(play):
    solve(play("mastermind", "--two-player").press(*"1234", "enter", "9", "enter"))
    assert "Solved" in play().choose("Replays").press("enter").advance(5000).screen


def test_an_export_tells_replays_from_other_json_by_reading_them(cli, exported):
    exported.write_text(json.dumps(json.loads(exported.read_text()), indent=2), "utf-8-sig")
    assert cli("replay", "--export", exported)[0] == 0
    for notes in '{"format": "A4"}', '{"format": 1}':
        exported.write_text(notes)
        assert cli("replay", "--export", exported)[0] == 1
        assert exported.read_text() == notes


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on memory")
@pytest.mark.parametrize("value", ["[],", "{},", '"ab",', "1.5,"])
def test_a_huge_file_of_tiny_values_is_refused_within_400_mb(tmp_path, value):
    (path := tmp_path / "huge.json").write_text("[" + value * ((2**24 - 3) // len(value)) + "0]")
    command = ["sh", "-c", 'ulimit -v 400000; exec "$@"', "sh", SCRIPT, "replay", path, "--verify"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 2
    assert "too many values" in done.stderr
