import os
import subprocess

import pytest

from harness.helpers import COMMAND
from termgames import __version__


@pytest.mark.parametrize(
    ("command", "named"),
    [
        ("snake --length 0", "--length"),
        ("snake --length 29", "wider than"),
        ("snake --length 50001", "50000"),
        ("snake --size 2x1 --length 2", "no room"),
        ("snake --size 201x5", "200x200"),
        ("snake --size big", "--size"),
        ("snake --speed 10", "--speed"),
        ("snake --seed -1", "--seed"),
        ("snake --mode fast", "stages, puzzle, trial, classic"),
        ("snake --level nowhere", "pillars"),
        ("snake --level no/such.nsnake", "no such file"),
        ("snake --level rooms --size 9x9", "--size has no effect"),
        ("mastermind --pegs 6 --colors 4", "--repeats"),
        ("mastermind --attempts 100", "--attempts"),
        ("mastermind --two-player --computer", "not allowed with"),
        ("mastermind solve", "required"),
        ("mastermind solve 1123", "repeated"),
        ("mastermind solve --all --pegs 6 --colors 10", "too large"),
        ("berg --coins 999", "room for"),
        ("berg --map vault --coins 3", "its own coins"),
        ("berg --plain", "--plain"),
        ("daily chess", "chess"),
        ("replay 99", "ID 99"),
        ("--lang fr", "--lang"),
        ("snake --mode \x1b[2J", "?[2J"),
    ],
    ids=ascii,
)
def test_an_impossible_command_exits_2_with_one_line_that_names_it(cli, command, named):
    status, output, errors = cli(*command.split())
    assert status == 2
    assert output == ""
    assert errors.count("\n") == 1
    assert named in errors


@pytest.mark.parametrize("argv", [[], ["snake"], ["daily", "berg"]])
def test_without_a_terminal_it_points_to_the_alternatives(piped, argv):
    result = piped(*argv)
    assert result.returncode == 1
    assert result.stderr.count("\n") == 1
    assert "ssh -t" in result.stderr
    assert "--plain" in result.stderr


def test_nothing_stored_is_said_plainly_and_stores_nothing(cli, home):
    assert cli("resume")[::2] == (1, "termgames: there is no unfinished round\n")
    assert cli("replay", "--verify")[0] == 1
    assert cli("scores", "--json")[:2] == (0, "[]\n")
    assert not home.exists()


def test_version_and_help(piped):
    assert piped("--version").stdout == f"termgames {__version__}\n"
    assert "--two-player" in piped("mastermind", "--help").stdout


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize("argv", [["scores"], ["--help"], ["mastermind", "solve", "1234"]])
def test_output_that_cannot_be_written_names_the_cause(argv):
    with open("/dev/full", "w") as full:
        result = subprocess.run([*COMMAND, *argv], stdout=full, stderr=subprocess.PIPE, text=True)
    expected = "termgames: cannot write the output: the disk is full\n"
    assert result.returncode == 1
    assert result.stderr == expected


@pytest.mark.parametrize("argv", [["--no-color", "--help"], ["snake", "--help", "--no-color"]])
def test_help_without_colour_has_none(spawn, argv):
    terminal = spawn(*argv)
    assert terminal.wait_exit() == 0
    assert b"\x1b" not in terminal.output


def test_mode_picks_a_mode_in_every_game(play):
    for game, mode in ("snake", "classic"), ("mastermind", "ladder"), ("berg", "tour"):
        assert play(game, "--mode", mode).simulation.mode.name == mode
