"""Arenas with real bots and real workers."""

import json
import re
import signal
import subprocess
import sys

import psutil
import pytest
from filelock import FileLock

from examples import tap
from harness.helpers import COMMAND, ROOT, options_of
from harness.referees import until
from termgames.arena import processes
from termgames.arena.entrants import read_field
from termgames.arena.processes import Limits
from termgames.arena.rounds import Terms, play
from termgames.cli.main import main
from termgames.games import mastermind, snake
from tests.arena.conftest import RIGHTS

BOTS = ROOT / "harness/bots"
SLEEPER = "[sys.executable, '-c', 'import time; time.sleep(60)', 'sleeper of ' + {!r}]"
CIRCLE = "print(['down', 'left', 'up', 'right'][number // 5 % 4])"
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX processes")


def processes_naming(text):
    every = psutil.process_iter(["cmdline"])
    return [each for each in every if str(text) in " ".join(each.info["cmdline"] or ())]


def one_round(*paths, spec=snake.SPEC, move_ms=5000, max_turns=60, rights=RIGHTS, **choices):
    terms = Terms.of(spec, options_of(spec, **choices), Limits(move_ms, 128, not rights), max_turns)
    return play(terms, 1, *read_field(list(map(str, paths))).entrants)


@pytest.mark.parametrize("game", ["snake", "berg", "mastermind"])
def test_a_greedy_bot_beats_the_easy_rival_from_both_seats(arena, cli, tmp_path, game):
    (path := tmp_path / "mine.py").write_text((BOTS / f"{game}.py").read_text())
    flags = "--mode", "versus", "--heats", "1", "--rounds", "2", "--out", tmp_path / "out"
    rows, errors = arena(game, path, "easy", *flags, "--seed", "1")
    assert rows["mine"]["rounds"] == 4
    assert rows["mine"]["faults"] == 0
    assert rows["mine"]["mark"] is None
    assert errors == ""
    assert rows["mine"]["rating"] >= 1500 >= rows["easy"]["rating"]
    assert [cli("replay", path, "--verify")[0] for path in tmp_path.glob("out/*.json")] == [0] * 4


def test_the_table_is_the_same_for_any_jobs_and_equal_bots_share_a_place(cli):
    twin = f'=1+1="{sys.executable}" "{BOTS / "mastermind.py"}"'
    argv = "arena", "mastermind", BOTS / "mastermind.py", twin, "--rounds", "3", "--seed", "1"
    one, two = (cli(*argv, *RIGHTS, "--csv", "--jobs", jobs)[1] for jobs in (1, 2))
    heading, *rows = (line.split(",") for line in one.splitlines())
    assert one == two
    assert ",".join(heading) == (
        "place,name,rounds,mean,low,high,wins,losses,draws,rating,faults,note,mark,id,late,file"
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


def seeds_in(out, name):
    return {json.loads(path.read_text())["seed"] for path in out.glob(f"{name}/round-*.json")}


def test_a_regrade_plays_only_changed_work_and_on_seeds_that_no_replay_has_shown(
    arena, bot, tmp_path, cli
):
    out = tmp_path / "out"
    bot("ana/bot", "import helper; print(helper.MOVE)")
    helper = tmp_path / "bots/ana/helper.py"
    argv = "snake", bot("bia", "print()").parent, "--rounds", "2", "--out", out
    helper.write_text("MOVE = 'nonsense'")
    first_seed = int(arena(*argv)[1].split()[1])
    shown = {first_seed, first_seed + 1}
    assert first_seed > 2**40
    assert seeds_in(out, "ana") == seeds_in(out, "bia") == shown
    untouched = (out / "bia/round-1.json").stat().st_mtime_ns

    helper.write_text("MOVE = 'up'")
    bot("latecomer", "print('up')")
    rows = arena(*argv)[0]
    assert rows["ana"]["faults"] == 0
    assert (out / "bia/round-1.json").stat().st_mtime_ns == untouched
    assert seeds_in(out, "ana") == seeds_in(out, "latecomer")
    assert not seeds_in(out, "ana") & shown
    shown |= seeds_in(out, "ana")
    assert arena(*argv)[0] == rows
    assert seeds_in(out, "ana") <= shown

    helper.write_text("MOVE = 'nonsense'")
    assert arena(*argv)[0]["ana"]["faults"] == 2
    assert not seeds_in(out, "ana") & shown
    assert cli("arena", *argv, *RIGHTS, "--seed", "9")[0] == 2


def test_with_a_given_seed_changed_work_plays_that_seed(arena, bot, tmp_path):
    for move in "up", "down":
        path = bot("a", f"print('{move}')")
        arena("snake", path, "--rounds", "1", "--seed", "7", "--out", tmp_path / "out")
        assert seeds_in(tmp_path / "out", "a") == {7}


def test_a_changed_bot_meets_an_unchanged_one_on_new_seeds(arena, bot, tmp_path):
    seeds = []
    for move in "up", "down":
        bot("a", f"print('{move}')")
        flags = "--mode", "versus", "--heats", "1", "--rounds", "1", "--out", tmp_path / "out"
        seeds.append(arena("snake", bot("b", "print()").parent, *flags)[1].split()[-1])
    assert {path.stem.split("-")[-1] for path in tmp_path.glob("out/b-a-*")} == set(seeds)
    assert len(set(seeds)) == 2


def test_a_regrade_finds_a_library_that_has_been_installed(cli, bot, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    argv = "arena", "snake", bot("a", "import library; print()"), "--rounds", "1", "--unconfined"
    argv += "--out", tmp_path / "out", "--json"
    assert "No module named 'library'" in json.loads(cli(*argv)[1])[0]["note"]
    (tmp_path / "library.py").touch()
    assert json.loads(cli(*argv)[1])[0]["faults"] == 0


def test_a_second_run_into_one_folder_is_refused(cli, bot, tmp_path):
    with FileLock(tmp_path / "out/arena.lock"):
        result = cli("arena", "snake", bot("a", "print()"), *RIGHTS, "--out", tmp_path / "out")
    assert result[0] == 1
    assert "another arena" in result[2]
    assert not (tmp_path / "out/arena.log").exists()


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
        ("snake a=x --scale 500", "like 500:50"),
        ("snake a=x --scale 500:50,400:60", "rising"),
        ("snake a=x --scale 500:101", "rising"),
        ("snake a=x --scale nan:5", "rising"),
        ("snake a=x b=x --mode versus --scale 5:5", "no mark"),
        ("snake a=x --gradebook a.csv", "needs --out"),
        ("snake a=x --gradebook a.csv --out out --wrap", "needs marks"),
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
