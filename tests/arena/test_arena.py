"""Arenas with real bots and real workers."""

import signal
import subprocess
import sys
from random import Random
from statistics import mean, stdev

import psutil
import pytest

from examples import tap
from harness.helpers import COMMAND, ROOT, options_of
from harness.referees import until
from termgames.arena.entrants import entrants_from
from termgames.arena.rounds import Job, SeatResult, Terms, play
from termgames.arena.standings import Standings
from termgames.cli.main import main
from termgames.games import snake

BOTS = ROOT / "examples" / "bots"
SLEEPER = "[sys.executable, '-c', 'import time; time.sleep(60)', __file__]"
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX processes")


def processes_naming(path):
    every = psutil.process_iter(["cmdline"])
    return [each for each in every if str(path) in " ".join(each.info["cmdline"] or ())]


@pytest.mark.parametrize("game", ["snake", "berg", "mastermind"])
def test_the_example_bots_beat_the_easy_rival_from_both_seats(arena, cli, tmp_path, game):
    flags = "--mode", "versus", "--heats", "1", "--rounds", "2", "--out", tmp_path / "out"
    rows, errors = arena(game, BOTS / f"{game}.py", "easy", *flags)
    assert (rows[game]["rounds"], rows[game]["faults"], errors) == (4, 0, "")
    assert rows[game]["wins"] >= rows["easy"]["wins"]
    assert rows[game]["rating"] is not None
    assert [cli("replay", path, "--verify")[0] for path in tmp_path.glob("out/*.json")] == [0] * 4


def test_the_table_is_the_same_for_any_jobs_and_equal_bots_share_a_place(cli):
    twin = f'=1+1="{sys.executable}" "{BOTS / "mastermind.py"}"'
    argv = "arena", "mastermind", BOTS / "mastermind.py", twin, "--rounds", "3"
    one, two = (cli(*argv, "--csv", "--jobs", jobs)[1] for jobs in (1, 2))
    heading, *rows = (line.split(",") for line in one.splitlines())
    assert (one, ",".join(heading)) == (
        two,
        "place,name,rounds,mean,low,high,wins,losses,draws,rating,faults",
    )
    assert [row[:2] for row in rows] == [["1", "mastermind"], ["1", "'=1+1"]]


def test_the_text_says_who_beat_whom_and_who_is_too_close_to_call(cli, bot):
    output = cli(
        "arena",
        "snake",
        bot("a", "print()"),
        bot("b", "print()"),
        "--mode",
        "versus",
        "--rounds",
        "1",
        "--heats",
        "1",
    )[1]
    assert ("a and b cannot be told apart yet" in output, "Who beat whom" in output) == (True, True)


def test_a_bot_sees_itself_first_in_either_seat(bot):
    body = """assert state['you'] not in state['others'] and state['wins'][0] == 0
print('up' if state['you']['y'] < 9 else 'down')"""
    options = options_of(snake.SPEC, mode="versus")
    for seats in [str(bot("a", body)), "hard"], ["hard", str(bot("a", body))]:
        results, _replay = play(
            Job(Terms.of(snake.SPEC, options, 5000, None), 1, tuple(entrants_from(seats)))
        )
        assert sorted(results) == [SeatResult("loss", 0), SeatResult("win", 3)]


def test_a_rivals_fault_is_a_win_and_the_replay_names_both(bot):
    paths = [str(bot(name, body)) for name, body in [("a", "print()"), ("b", "1 / 0")]]
    terms = Terms.of(snake.SPEC, options_of(snake.SPEC, mode="versus"), 5000, None)
    results, replay = play(Job(terms, 1, tuple(entrants_from(paths)), wants_replay=True))
    assert ([each.outcome for each in results], '"names": ["a", "b"]' in replay) == (
        ["win", "loss"],
        True,
    )


@posix
@pytest.mark.parametrize(
    ("body", "after", "fault"),
    [
        ("1 / 0", "", "crash"),
        ("time.sleep(60 * number); print()", "", "timeout"),
        ("while True: sys.stdout.write('x' * 999)", "", "flood"),
        ("print('up\\nup\\nup')", "", "flood"),
        ("print('\\x1b[2J hello')", "", "junk"),
        ("print(['down', 'left', 'up', 'right'][number // 5 % 4])", "", "limit"),
        ("print()", f"subprocess.Popen({SLEEPER}, start_new_session=True)", "children"),
        ("print()", f"subprocess.Popen({SLEEPER}, env={{}}, stdout=-3, stderr=-3)", "children"),
        ("time.sleep(0.4 * (number == 0)); print(); sys.stderr.write('x' * 99999)", "", ""),
        ("print()", "time.sleep(60)", ""),
    ],
)
def test_each_fault_loses_its_round_and_leaves_no_process(bot, body, after, fault):
    path, options = bot("a", body, after), options_of(snake.SPEC)
    move_ms = 200 if "sleep" in body else 5000
    [result], _replay = play(
        Job(Terms.of(snake.SPEC, options, move_ms, 60), 1, tuple(entrants_from([str(path)])))
    )
    assert (result.fault, result.outcome) == (fault, "loss")
    until(lambda: not processes_naming(path))


def test_a_faulty_bot_is_named_once_and_costs_the_others_nothing(arena, bot):
    good = BOTS / "mastermind.py"
    rows, errors = arena(
        "mastermind", good, bot("bad", "1 / 0").parent, "gone=no-such-program", "--rounds", "3"
    )
    assert [(row["wins"], row["faults"]) for row in rows.values()] == [(3, 0), (0, 3), (0, 3)]
    assert [errors.count(text) for text in ("bad, ", "ZeroDivisionError", "did not start")] == [
        1
    ] * 3


@posix
@pytest.mark.parametrize("blow", ["SIGINT", "SIGKILL"])
def test_after_a_stop_nothing_is_left_running_and_the_same_command_goes_on(
    bot, tmp_path, arena, cli, blow
):
    count = tmp_path / "count"
    body = f"""if number == 0: open({str(count)!r}, 'a').write('x')
if open({str(count)!r}).read() == 'xxx': time.sleep(60)
print()"""
    argv = (
        "snake",
        bot("a", body),
        "--rounds",
        "4",
        "--jobs",
        "1",
        "--move-ms",
        "99999",
        "--out",
        tmp_path / "out",
    )
    with subprocess.Popen([*COMMAND, "arena", *argv], stderr=subprocess.PIPE) as process:
        until(
            lambda: (
                count.exists()
                and count.read_text() == "xxx"
                and len(list(tmp_path.glob("out/*.json"))) == 2
            )
        )
        until(lambda: (tmp_path / "out" / "arena.log").read_text().count("\n") == 3)
        family = psutil.Process(process.pid).children(recursive=True)
        process.send_signal(getattr(signal, blow))
        assert b"Traceback" not in process.communicate(timeout=30)[1]
    until(lambda: not processes_naming(argv[1]))
    assert len(family) >= 2
    assert (arena(*argv)[0]["a"]["rounds"], count.read_text()) == (4, "xxxxx")
    assert cli("arena", *argv, "--seed", "9")[0] == 2


def test_the_bounds_are_students():
    rng = Random(1)
    for count, t in (3, 4.303), (21, 2.086), (101, 1.984):
        standings, scores = Standings(["a"], False), [rng.randrange(500) for _round in range(count)]
        for score in scores:
            standings.add(1, ["a"], [SeatResult("loss", score)])
        assert standings.rows()[0].high == pytest.approx(
            mean(scores) + t * stdev(scores) / count**0.5, abs=0.1
        )


@pytest.mark.parametrize(
    ("argv", "words"),
    [
        ("snake nothing.py", "no such file"), ("snake hard", "only with --mode versus"),
        ("snake hard --mode versus", "two bots"), ("snake a=", "no command"),
        ("mastermind a=x --computer", "can only guess"),
    ],
)  # fmt: skip
def test_an_impossible_arena_is_refused_in_one_line(cli, argv, words):
    status, _output, errors = cli("arena", *argv.split())
    assert (status, words in errors, errors.count("\n")) == (2, True, 1)


def test_without_dask_it_says_what_to_install(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    status, _output, errors = cli("arena", "snake", "a=x", "--scheduler", "tcp://127.0.0.1:1")
    assert (status, "termgames[cluster]" in errors) == (1, True)


def test_the_example_game_gets_an_arena(bot, capsys):
    argv = ["arena", "tap", str(bot("a", "print('resign')")), "--rounds", "2", "--csv"]
    assert main(argv, games=[tap.SPEC]) == 0
    assert capsys.readouterr().out.splitlines()[1].startswith("1,a,2,")
