import io
import json
import select
import subprocess
import sys

import pytest

from harness.helpers import COMMAND, ROOT, secret_of


@pytest.fixture
def bot(cli, monkeypatch):
    def run(lines, *argv):
        monkeypatch.setattr(sys, "stdin", io.StringIO(lines))
        status, output, errors = cli("bot", *argv)
        assert status == 0
        assert errors == ""
        return [json.loads(line) for line in output.splitlines()]

    return run


@pytest.mark.parametrize(
    ("argv", "fields"),
    [
        ("snake", "rows food you others stage"),
        ("snake --mode puzzle", "rows food you others stage rings"),
        ("berg", "rows coins blue you bill bob others"),
        ("berg --mode tour", "rows coins blue you bill bob others lives"),
        ("mastermind", "pegs colors repeats turns attempts_left"),
    ],
)
def test_a_state_has_its_fields_and_the_end_of_input_ends_the_run(bot, argv, fields):
    state, _result = bot("", *argv.split(), "--seed", "987654")
    assert {"type", "time", "score", *fields.split()} <= state.keys()
    assert "987654" not in str(state)


@pytest.mark.parametrize("game", ["snake", "berg", "mastermind"])
def test_bad_lines_are_refused_and_the_run_goes_on(bot, game):
    *states, _result = bot("x" * 100_000 + "\n\x1b[2J\nfly\n\n", game)
    assert [state.get("refused") for state in states] == [
        None,
        "the line is too long",
        "that is no action",
        "that is no action",
        None,
    ]


def test_rounds_take_seeds_in_turn_and_only_the_last_is_kept_unranked(bot, cli, scores, play):
    lines = "".join(f"guess {secret_of(seed)}\n" for seed in (7, 8))
    messages = bot(lines, "mastermind", "--seed", "7", "--rounds", "2")
    assert [(each["seed"], each["outcome"]) for each in messages[1::2]] == [(7, "win"), (8, "win")]
    assert secret_of(7) not in str(messages[0])
    assert scores() == []
    assert [each.seed for each in play().session.rounds.finished()] == [8]
    assert cli("replay", "--verify")[0] == 0


def test_a_snake_gets_a_state_at_every_step(bot):
    heads = [(state["you"]["x"], state["you"]["y"]) for state in bot("up\n\nleft\n", "snake")[:-1]]
    assert heads == [(14, 9), (14, 8), (14, 7), (13, 7)]


@pytest.mark.parametrize("seed", ["1", "171"], ids=["usual", "shut in, with no food"])
def test_the_example_bot_scores(seed):
    argv = [
        sys.executable,
        ROOT / "examples/snake_bot.py",
        *COMMAND,
        "bot",
        "snake",
        "--seed",
        seed,
    ]
    output = subprocess.check_output(argv, text=True, timeout=60)
    assert int(output.split()[2]) > 200


def lines_of(piped, *argv, input):
    return [json.loads(line) for line in piped("bot", *argv, input=input).stdout.splitlines()]


@pytest.mark.parametrize(
    ("argv", "input", "cause"),
    [
        ("snake", "\n" * 99, "wall"),
        ("snake", "resign\n", "resigned"),
        ("snake", "\n", "quit"),
        ("mastermind --max-turns 5", "\n" * 99, "limit"),
        ("berg", "\n" * 999, "caught"),
        ("mastermind", "guess 6512\n", "solved"),
        ("snake --players 2", "\n" * 999, "heats"),
    ],
    ids=lambda value: str(value)[:12].strip(),
)
def test_a_result_has_its_cause_and_a_state_its_actions(piped, argv, input, cause):
    *states, result = lines_of(piped, *argv.split(), "--seed", "2", input=input)
    assert result["cause"] == cause
    assert (result["outcome"] == "win") == (cause == "solved")
    assert all(state["actions"] for state in states)
    assert cause != "limit" or len(states) == 5


def test_a_stuck_bot_ends_by_itself(monkeypatch, cli):
    monkeypatch.setattr("termgames.engine.bot.STUCK_TURNS", 20)
    monkeypatch.setattr("sys.stdin", io.StringIO("\n" * 50))
    *states, result = map(json.loads, cli("bot", "mastermind")[1].splitlines())
    assert len(states) == 20
    assert result["cause"] == "limit"


@pytest.mark.parametrize("game", ["snake", "mastermind", "berg"])
@pytest.mark.parametrize("flags", [[], ["--rivals", "1"]], ids=["alone", "match"])
def test_resigning_has_one_cause_everywhere(monkeypatch, cli, game, flags):
    monkeypatch.setattr("sys.stdin", io.StringIO("resign\n"))
    result = json.loads(cli("bot", game, *flags)[1].splitlines()[-1])
    assert result["cause"] == "resigned"
    assert result["outcome"] == "loss"


@pytest.mark.skipif(sys.platform == "win32", reason="needs a room on this computer")
@pytest.mark.parametrize("game", ["snake", "mastermind"])
def test_a_bot_in_a_room_is_told_of_a_refusal_and_can_resign(spawn, game):
    person = spawn("match", game, "--room", "x").wait_for("Waiting")
    argv = [*COMMAND, "bot", game, "--room", "x"]
    with subprocess.Popen(argv, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as bot:

        def told():
            person.wait_until(lambda: select.select([bot.stdout], [], [], 0)[0])
            return json.loads(bot.stdout.readline())

        person.wait_for("2 Bot").wait_for("Press Enter when").send("\r")
        assert "refused" not in told()
        print("guess 9", file=bot.stdin, flush=True)
        assert told()["refused"]
        print("resign", file=bot.stdin, flush=True)
        result = told()
    assert result["cause"] == "resigned"
    assert result["outcome"] == "loss"
    person.wait_for("You win")


@pytest.mark.skipif(sys.platform == "win32", reason="needs a room on this computer")
def test_a_bot_takes_a_seat_in_a_live_room(spawn):
    person = spawn("match", "snake", "--room", "x").wait_for("Waiting")
    argv = [*COMMAND, "bot", "snake", "--room", "x"]
    with subprocess.Popen(argv, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as bot:
        person.wait_for("2 Bot").wait_for("Press Enter when").send("\r")
        state = json.loads(bot.stdout.readline())
        print("up" if state["you"]["y"] < 9 else "down", file=bot.stdin, flush=True)
        print("\n" * 50, file=bot.stdin, flush=True)
        person.wait_for("Bot #2 hit the wall").send("q").wait_for("forfeit").send("\x1b[B\r")
        assert json.loads(bot.stdout.readlines()[-1])["cause"] == "forfeit"
