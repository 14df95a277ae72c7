"""Skeletons, marks, notes and cures."""

import json
import re
import shutil
import sys
from random import Random

import pytest

from harness.helpers import ROOT
from harness.players import homework
from termgames.arena import processes
from termgames.arena.cures import cure_for
from termgames.arena.scales import HOMEWORK, mark_for, parse_scale
from termgames.arena.skeletons import LANGUAGES, skeleton
from termgames.games import mastermind, snake
from tests.arena.conftest import RIGHTS
from tests.arena.test_arena import BOTS, one_round

TOOLS = {"javascript": "node", "java": "javac", "c": "cc", "cpp": "c++"}


@pytest.mark.parametrize("game", HOMEWORK)
def test_every_languages_skeleton_plays_the_same_legal_moves(arena, cli, tmp_path, game):
    for language, (_title, file_name) in LANGUAGES.items():
        if language == "python" or (sys.platform != "win32" and shutil.which(TOOLS[language])):
            (folder := tmp_path / "class" / language).mkdir(parents=True)
            (folder / file_name).write_text(cli("bot", game, "--example", language)[1])
    flags = "--rounds", "2", "--seed", "3", "--out", tmp_path / "out"
    rows = arena(game, tmp_path / "class", *flags)[0]
    replays = [json.loads(path.read_text()) for path in tmp_path.glob("out/*/round-2.json")]
    assert len({str(replay["actions"]) for replay in replays}) == 1
    assert replays[0]["actions"]
    for row in rows.values():
        assert row["faults"] == 0
        assert row["note"].endswith("it is the unchanged skeleton")


def test_the_example_is_in_python_unless_another_is_named(cli):
    assert cli("bot", "berg", "--example")[1] == skeleton("berg", "python")


@pytest.mark.parametrize(
    ("game", "player", "rounds", "low", "high"),
    [
        ("snake", "Skeleton", 30, 0, 9),
        ("snake", "Greedy", 6, 50, 80),
        ("snake", "Planner", 2, 85, 100),
        ("berg", "Skeleton", 30, 0, 9),
        ("berg", "Greedy", 10, 50, 70),
        ("berg", "Planner", 3, 85, 100),
        ("mastermind", "Skeleton", 100, 0, 9),
        ("mastermind", "Greedy", 200, 55, 65),
        ("mastermind", "Planner", 100, 98, 100),
    ],
)
def test_the_scales_fit_the_simulated_players(game, player, rounds, low, high):
    scores = [homework.score(game, player, seed) for seed in range(rounds)]
    assert low <= mark_for(sum(scores) / rounds, HOMEWORK[game].scale) <= high


def test_the_page_for_students_has_each_scale_and_its_command():
    page = (ROOT / "docs/homework.md").read_text("utf-8")
    for game, (scale, rounds, turns, _longer_scale) in HOMEWORK.items():
        assert f"termgames arena {game} bot.py --rounds {rounds} --max-turns {turns}" in page
        assert " | ".join(f"{point.score:,}" for point in scale) in page
        assert " | ".join(str(point.mark) for point in scale) in page


def test_the_page_on_bots_has_snakes_scale_for_longer_rounds():
    page = (ROOT / "docs/bots.md").read_text("utf-8")
    scale = HOMEWORK["snake"].longer_scale
    assert " | ".join(f"{point.score:,}" for point in scale) in page
    assert " | ".join(str(point.mark) for point in scale) in page


@pytest.mark.parametrize(
    ("flags", "scale"),
    [
        (["--max-turns", "1500"], HOMEWORK["snake"].scale),
        (["--max-turns", "1501"], HOMEWORK["snake"].longer_scale),
        ([], HOMEWORK["snake"].longer_scale),
    ],
    ids=["homework", "longer", "whole"],
)
def test_snakes_longer_rounds_have_a_scale_of_their_own(arena, flags, scale):
    row = arena("snake", BOTS / "snake.py", "--rounds", "1", "--seed", "1", *flags)[0]["snake"]
    assert row["mark"] == mark_for(row["mean"], scale)
    assert row["mean"] > 2000  # Up to there, the two scales are the same.


@pytest.mark.parametrize("seed", range(20))
def test_a_mark_lies_on_the_lines_between_the_points(seed):
    dice = Random(seed)
    scores = [0, *sorted(dice.sample(range(1, 50), 3))]
    marks = [0, *sorted(dice.choices(range(101), k=3))]
    scale = parse_scale(",".join(map("{}:{}".format, scores[1:], marks[1:])))
    expected = 0
    for mean in range(60):
        assert mark_for(mean, scale) == pytest.approx(expected, abs=0.06)
        for point in 1, 2, 3:
            if scores[point - 1] <= mean < scores[point]:
                expected += (marks[point] - marks[point - 1]) / (scores[point] - scores[point - 1])


def test_only_the_usual_options_have_a_published_scale(arena):
    argv = "mastermind", BOTS / "mastermind.py", "--rounds", "2", "--seed", "1"
    usual = arena(*argv, "--pegs", "4")[0]["mastermind"]
    scaled = arena(*argv, "--pegs", "3", "--scale", "200:100")[0]["mastermind"]
    assert usual["mark"] == mark_for(usual["mean"], HOMEWORK["mastermind"].scale)
    assert arena(*argv, "--pegs", "3")[0]["mastermind"]["mark"] is None
    assert scaled["mark"] == scaled["mean"] / 2


def test_the_teacher_is_told_of_zeros_and_copies_and_no_student_is(arena, bot, tmp_path):
    bot("anabela", "print('up')")
    copy = bot("beatriz/other_name", "print( 'up' )\n")
    bot("carolina", "print('down')")
    flags = "--rounds", "1", "--seed", "1", "--out", tmp_path / "out"
    rows = arena("snake", copy.parents[1], *flags)[0]
    assert rows["anabela"]["note"].endswith("identical to that of beatriz")
    assert rows["carolina"]["note"] == "it ran, but scored nothing: most rounds ended by `wall`"
    report = (tmp_path / "out/beatriz/report.txt").read_text()
    assert "other_name.py" in report
    assert "Mark: 0.0 of 100" in report
    assert not re.search("anabela|identical", report)


@pytest.mark.parametrize(
    ("spec", "body", "cure"),
    [
        (snake.SPEC, "print('UP')", "lower case, with no quotes: up"),
        (snake.SPEC, "print(json.dumps('up'))", "no quotes: up"),
        (snake.SPEC, "print('My bot 1.0'); print()", "no banner"),
        (snake.SPEC, "print('x is 4' * (number == 1))", "debug prints"),
        (snake.SPEC, "while number: pass\nprint()", "endless loop"),
        (snake.SPEC, "sys.stdin.read()", "Answer each state"),
        (mastermind.SPEC, "print('1234')", "guess 1234"),
    ],
)
def test_a_usual_slip_gets_its_own_cure(bot, monkeypatch, spec, body, cure):
    if sys.platform == "win32" and cure == "endless loop":
        pytest.skip("Wine does not tell another process's CPU time")
    monkeypatch.setattr(processes, "SLEEP_SECONDS", 0.5)
    assert cure in cure_for(one_round(bot("a", body), spec=spec, move_ms=200).results[0])


def test_a_student_sees_the_cure_and_the_homeworks_flags_without_a_report(cli, bot):
    _status, output, errors = cli("arena", "snake", bot("a", "print('UP')"), *RIGHTS)
    assert "lower case" in errors
    assert "--rounds 800 --max-turns 1500" in output
