"""Arenas with real bots and real workers."""

import json
import re
import signal
import subprocess
import sys

import psutil
import pytest

from examples import tap
from harness.helpers import COMMAND, ROOT, options_of
from harness.referees import until
from termgames.arena import processes
from termgames.arena.entrants import entrants_from
from termgames.arena.processes import Limits
from termgames.arena.rounds import Terms, play
from termgames.cli.main import main
from termgames.games import mastermind, snake
from tests.arena.conftest import RIGHTS

BOTS = ROOT / "termgames/arena/starters"
SLEEPER = "[sys.executable, '-c', 'import time; time.sleep(60)', 'sleeper of ' + {!r}]"
CIRCLE = "print(['down', 'left', 'up', 'right'][number // 5 % 4])"
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX processes")


def processes_naming(text):
    every = psutil.process_iter(["cmdline"])
    return [each for each in every if str(text) in " ".join(each.info["cmdline"] or ())]


def one_round(*paths, spec=snake.SPEC, move_ms=5000, max_turns=60, rights=RIGHTS, **choices):
    terms = Terms.of(spec, options_of(spec, **choices), Limits(move_ms, 128, not rights), max_turns)
    return play(terms, 1, *entrants_from(list(map(str, paths))))


@pytest.mark.parametrize("game", ["snake", "berg", "mastermind"])
def test_the_starters_beat_the_easy_rival_from_both_seats(arena, cli, tmp_path, game):
    (path := tmp_path / "mine.py").write_text(cli("bot", game, "--example")[1])
    flags = "--mode", "versus", "--heats", "1", "--rounds", "2", "--out", tmp_path / "out"
    rows, errors = arena(game, path, "easy", *flags, "--seed", "1")
    assert rows["mine"]["rounds"] == 4
    assert rows["mine"]["faults"] == 0
    assert errors == ""
    assert rows["mine"]["rating"] >= 1500 >= rows["easy"]["rating"]
    assert [cli("replay", path, "--verify")[0] for path in tmp_path.glob("out/*.json")] == [0] * 4


def test_the_table_is_the_same_for_any_jobs_and_equal_bots_share_a_place(cli):
    twin = f'=1+1="{sys.executable}" "{BOTS / "mastermind.py"}"'
    argv = "arena", "mastermind", BOTS / "mastermind.py", twin, "--rounds", "3", "--seed", "1"
    one, two = (cli(*argv, *RIGHTS, "--csv", "--jobs", jobs)[1] for jobs in (1, 2))
    heading, *rows = (line.split(",") for line in one.splitlines())
    assert one == two
    assert (
        ",".join(heading) == "place,name,rounds,mean,low,high,wins,losses,draws,rating,faults,note"
    )
    assert [row[:2] for row in rows] == [["1", "mastermind"], ["1", "'=1+1"]]


def test_the_text_has_only_the_columns_that_mean_something(cli, bot):
    argv = "arena", "snake", *(bot(name, "print()") for name in "abc"), "--rounds", "1", *RIGHTS
    alone = cli(*argv)[1]
    versus = cli(*argv, "--mode", "versus", "--heats", "1")[1]
    assert [word for word in ("Won", "Drawn", "Rating", "Who beat") if word in alone] == []
    assert "told apart yet: a ~ b ~ c\n" in alone
    assert "Who beat whom" in versus


def test_a_bot_sees_itself_first_in_either_seat(bot):
    body = """assert state['you'] not in state['others'] and state['wins'][0] == 0
print('up' if state['you']['y'] < 9 else 'down')"""
    for seats in [bot("a", body), "hard"], ["hard", bot("a", body)]:
        results = one_round(*seats, mode="versus", max_turns=None).results
        assert sorted(each[:4] for each in results) == [
            ("loss", 0, "heats", ""),
            ("win", 3, "heats", ""),
        ]


def test_a_rivals_fault_is_a_win_and_the_replay_names_both(bot):
    played = one_round(bot("a", "print()"), bot("b", "1 / 0"), mode="versus")
    assert [(each.outcome, each.cause) for each in played.results] == [
        ("win", "forfeit"),
        ("loss", "crash"),
    ]
    assert played.record.options["names"] == ["a", "b"]


def test_the_limit_of_turns_keeps_the_score_and_favours_no_seat(bot):
    [result] = one_round(BOTS / "snake.py", max_turns=100).results
    assert result.cause == "limit"
    assert result.fault == ""
    assert result.score > 0
    match = one_round(bot("a", "print()"), bot("b", "print()"), mode="versus", max_turns=2)
    assert [each.outcome for each in match.results] == ["draw", "draw"]


@posix
@pytest.mark.parametrize("rights", [RIGHTS, ["--unconfined"]], ids=["default", "unconfined"])
@pytest.mark.parametrize(
    ("body", "after", "fault"),
    [
        ("1 / 0", "", "crash"),
        ("time.sleep(60 * number); print()", "", "timeout"),
        ("while number: pass\nprint()", "", "timeout"),
        ("while True: sys.stdout.write('x' * 999)", "", "flood"),
        ("print('\\x1b[2J hello')", "", "junk"),
        ("kept = b'x' * 200_000_000; time.sleep(9)", "", "memory"),
        ("[subprocess.Popen(['sleep', '9']) for _ in range(40)]; time.sleep(9)", "", "children"),
        ("print()", "subprocess.Popen(SLEEPER, stdout=-3, stderr=-3); print('bye\\n' * 9999)", ""),
        ("time.sleep(0.4 * (number == 1)); print(); sys.stderr.write('x' * 99999)", "", ""),
        ("print()", "time.sleep(60)", ""),
    ],
)
def test_each_fault_loses_its_round_and_leaves_nothing(
    bot, monkeypatch, tmp_path, body, after, fault, rights
):
    monkeypatch.setattr(processes, "SLEEP_SECONDS", 0.5)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    path = bot("a", body, after.replace("SLEEPER", SLEEPER.format(str(tmp_path))))
    move_ms = 5000 if fault in ("memory", "children") else 200
    [result] = one_round(path, move_ms=move_ms, rights=rights).results
    assert result.fault == fault
    assert result.outcome == "loss"
    until(lambda: not processes_naming(tmp_path))
    assert list(tmp_path.glob("termgames-*")) == []


def test_a_refused_guess_is_not_tried_for_long(bot):
    path = bot("a", "print('guess 1111')")
    played = one_round(path, spec=mastermind.SPEC, max_turns=None)
    assert played.results[0].fault == "refused"
    assert played.record.end < 10_000


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux shows who waits for a core")
def test_a_bot_that_waits_for_a_core_loses_nothing(bot, monkeypatch):
    monkeypatch.setattr(processes, "SLEEP_SECONDS", 0)
    # It is always ready to run, and none of its time is counted as its own.
    monkeypatch.setattr(processes, "_usage", lambda family: (0.0, 0, 0))
    body = "end = time.time() + 0.5 * (number == 1)\nwhile time.time() < end: pass\nprint()"
    assert one_round(bot("a", body), move_ms=50).results[0].fault == ""


def test_a_faulty_bot_is_named_once_and_costs_the_others_nothing(arena, bot):
    bot("random", "import random; print('guess', ''.join(random.Random(1).sample('123456', 4)))")
    rows, errors = arena(
        "mastermind", BOTS / "mastermind.py", bot("bad", "1 / 0").parent, "--rounds", "3"
    )
    assert {name: row["faults"] for name, row in rows.items()} == {
        "mastermind": 0,
        "random": 0,
        "bad": 3,
    }
    assert "ZeroDivisionError" in rows["bad"]["note"]
    assert errors.count("bad, ") == 1
    assert errors.count("ZeroDivisionError") == 1


def test_the_seed_is_fresh_and_a_regrade_plays_only_what_has_changed(arena, bot, tmp_path, cli):
    bot("ana/bot", "import helper; print(helper.MOVE)")
    helper = tmp_path / "bots/ana/helper.py"
    argv = ("snake", bot("bia", "print()").parent, "--rounds", "2")
    helper.write_text("MOVE = 'nonsense'")
    seeds = [arena(*argv, *flags)[1].splitlines()[0] for flags in ([], ["--out", tmp_path / "out"])]
    assert seeds[0] != seeds[1]
    assert int(seeds[0].split()[1]) > 2**40
    before = {path: path.stat().st_mtime_ns for path in tmp_path.glob("out/*.json")}
    helper.write_text("MOVE = 'up'")
    rows, errors = arena(*argv, "--out", tmp_path / "out")
    changed = [path.name[:3] for path, at in before.items() if path.stat().st_mtime_ns != at]
    assert errors.strip() == seeds[1]
    assert rows["ana"]["faults"] == 0
    assert changed == ["ana", "ana"]
    helper.write_text("MOVE = 'nonsense'")
    assert arena(*argv, "--out", tmp_path / "out")[0]["ana"]["faults"] == 2
    assert cli("arena", *argv, *RIGHTS, "--out", tmp_path / "out", "--seed", "9")[0] == 2


def test_a_student_gets_a_report_and_replays_with_nothing_of_a_classmates(
    arena, bot, tmp_path, cli, play
):
    bot("anabela", "print('own words', number, file=sys.stderr); print('debug' * (number == 2))")
    folder = bot("beatriz", "print('secret words', file=sys.stderr); print()").parent
    arena("snake", folder, "--mode", "versus", "--rounds", "1", "--out", tmp_path / "out")
    own = tmp_path / "out/anabela"
    report = (own / "report.txt").read_text()
    assert not re.search("beatriz|secret", "".join(path.read_text() for path in own.iterdir()))
    for part in "Mark:", '"type": "state"', "    debug", "own words 2", "to standard error":
        assert part in report
    replays = [own / name for name in set(re.findall(r"round-\S+\.json", report))]
    assert len(replays) == 2
    assert "Fault (junk)" in cli("replay", replays[0], "--verify")[1]
    assert "resign" not in json.dumps(json.loads(replays[0].read_text())["actions"])
    app = play("replay", str(replays[0])).press("end")
    assert "own words 2" in app.text
    assert "Fault" in app.text
    assert "own words 1" in app.press(",").text


@posix
@pytest.mark.parametrize("blow", ["SIGINT", "SIGKILL"])
def test_after_a_stop_nothing_is_left_running_and_the_same_command_goes_on(
    bot, tmp_path, arena, blow
):
    bot("a", "print()")
    argv = "snake", bot("b", "time.sleep(60)").parent, "--rounds", "1", "--jobs", "1"
    argv += "--move-ms", "99999", "--out", tmp_path / "out"
    with subprocess.Popen([*COMMAND, "arena", *argv, *RIGHTS], stderr=subprocess.PIPE) as process:
        until(
            lambda: (
                list(tmp_path.glob("out/a/*.json")) and processes_naming(tmp_path / "termgames-")
            )
        )
        until(lambda: "results" in (tmp_path / "out/arena.log").read_text())
        process.send_signal(getattr(signal, blow))
        assert b"Traceback" not in process.communicate(timeout=30)[1]
    until(
        lambda: (
            not processes_naming(tmp_path / "termgames-") and not list(tmp_path.glob("termgames-*"))
        )
    )
    next(tmp_path.glob("out/a-*.json")).unlink()
    bot("b", "print()")
    assert [row["rounds"] for row in arena(*argv)[0].values()] == [1, 1]
    assert [path.name[0] for path in tmp_path.glob("out/*.json")] == ["b"]


@pytest.mark.parametrize(
    ("argv", "words"),
    [
        ("snake nothing.py", "no such file"),
        ("snake hard", "only with --mode versus"),
        ("snake hard --mode versus", "two bots"),
        ("snake a=", "no command"),
        ("mastermind a=x --computer", "can only guess"),
    ],
)
def test_an_impossible_arena_is_refused_in_one_line(cli, argv, words):
    status, _output, errors = cli("arena", *argv.split())
    assert status == 2
    assert words in errors
    assert errors.count("\n") == 1


def test_without_dask_it_says_what_to_install(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    status, _output, errors = cli("arena", "snake", "a=x", "--scheduler", "tcp://127.0.0.1:1")
    assert status == 1
    assert "termgames[cluster]" in errors


def test_the_example_game_gets_an_arena(bot, capsys):
    argv = ["arena", "tap", str(bot("a", "print('resign')")), "--rounds", "2", "--csv", *RIGHTS]
    assert main(argv, games=[tap.SPEC]) == 0
    assert capsys.readouterr().out.splitlines()[1].startswith("1,a,2,")
