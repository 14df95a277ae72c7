import io
import json
import subprocess
import sys

import pytest

from harness.helpers import COMMAND, ROOT, secret_of


@pytest.fixture
def bot(cli, monkeypatch):
    def run(lines, *argv):
        monkeypatch.setattr(sys, "stdin", io.StringIO(lines))
        status, output, errors = cli("bot", *argv)
        assert (status, errors) == (0, "")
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
    [state] = bot("", *argv.split(), "--seed", "987654")
    assert {"type", "time", "score", *fields.split()} <= state.keys()
    assert "987654" not in str(state)


@pytest.mark.parametrize("game", ["snake", "berg", "mastermind"])
def test_bad_lines_are_refused_and_the_run_goes_on(bot, game):
    states = bot("x" * 100_000 + "\n\x1b[2J\nfly\n\n", game)
    assert [state.get("refused") for state in states] == [
        None, "the line is too long", "that is no action", "that is no action", None
    ]  # fmt: skip


def test_rounds_take_seeds_in_turn_and_only_the_last_is_kept_unranked(bot, cli, scores, play):
    lines = "".join(f"guess {secret_of(seed)}\n" for seed in (7, 8))
    messages = bot(lines, "mastermind", "--seed", "7", "--rounds", "2")
    assert [(each["seed"], each["outcome"]) for each in messages[1::2]] == [(7, "win"), (8, "win")]
    assert secret_of(7) not in str(messages[0])
    assert (scores(), [each.seed for each in play().session.rounds.finished()]) == ([], [8])
    assert cli("replay", "--verify")[0] == 0


def test_a_snake_gets_a_state_at_every_step(bot):
    heads = [(state["you"]["x"], state["you"]["y"]) for state in bot("up\n\nleft\n", "snake")]
    assert heads == [(14, 9), (14, 8), (14, 7), (13, 7)]


def test_the_example_bot_scores():
    argv = [sys.executable, ROOT / "examples/snake_bot.py", *COMMAND, "bot", "snake", "--seed", "1"]
    output = subprocess.check_output(argv, text=True, timeout=60)
    assert int(output.split()[2]) > 200
