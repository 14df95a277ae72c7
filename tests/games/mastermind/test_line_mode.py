import os
from contextlib import nullcontext

import pytest

from harness.helpers import secret_of
from termgames.errors import BadInput
from termgames.games.mastermind.codes import Shape
from termgames.i18n import set_language


def test_guesses_in_every_spelling_and_bad_ones_for_free(piped):
    lines = "1123\n3\n12x\n12\n1211\n1 2 1 1\n1,1,2,3\n"
    output = piped("mastermind", "--plain", "--two-player", "--repeats", input=lines).stdout
    assert output.count("1211: 1 black, 2 white\n") == 2
    assert "'x' is not a colour" in output
    assert "needs 4 pegs" in output
    assert "Solved" in output


def test_the_seed_gives_the_full_screen_games_secret(piped):
    arguments = "mastermind", "--plain", "--seed", "5", "--attempts", "1"
    output = piped(*arguments, input=f"h\n{secret_of(5)[::-1]}\n").stdout
    assert "Hint: 1234" in output
    assert f"Out of attempts. The secret was {secret_of(5)}" in output


def test_the_end_of_input_is_a_goodbye(piped):
    result = piped("mastermind", "--plain")
    assert result.returncode == 0
    assert result.stdout.endswith("Goodbye!\n")


def test_the_computer_helps_to_find_a_wrong_answer(piped):
    output = piped("mastermind", "--plain", "--computer", input="0 0\n1\n3 1\n1243\n").stdout
    assert output.count("No secret fits") == 2
    assert "it should be 2 black, 2 white" in output


def test_a_terminal_does_not_echo_the_secret(spawn):
    terminal = spawn("mastermind", "--plain", "--two-player").wait_for("Secret (")
    terminal.send("6543\n").wait_for("Attempts").send("7\n").wait_for("Guess 1 of 7")
    assert b"6543" not in terminal.output


@pytest.mark.parametrize(
    ("language", "text", "read"),
    [
        *(
            ("en", text, (1, 2))
            for text in ("12", "1, 2", "2 white, 1 black", "2w 1b", "1 black 2")
        ),
        ("en", "whites: 2 and blacks: 1", (1, 2)),
        ("en", "2 whites", (0, 2)),
        ("pt", "2 brancos e 1 preto", (1, 2)),
        ("pt", "pretos: 1, brancos: 2", (1, 2)),
        ("pt", "2b 1p", None),
        *(("en", text, None) for text in ("2 red 1 white", "1 white 2 white", "white 2 1 black")),
    ],
)
def test_an_answer_is_read_as_written_or_asked_again(language, text, read):
    set_language(language)
    with nullcontext() if read else pytest.raises(BadInput):
        assert Shape(4, 6, repeats=False).parse_answer(text) == read


def test_on_a_terminal_a_round_is_saved_resumed_ranked_and_reviewed(spawn, scores, play):
    terminal = spawn("mastermind", "--plain", "--ladder").wait_for("Guess 1 of 6")
    assert (
        terminal.send("h\n").wait_for("Ask again").send("q\n").wait_for("is saved").wait_exit() == 0
    )
    spawn("mastermind", "--plain", "--ladder").wait_for("Going on").send("q\n").wait_exit()
    play("mastermind").press("1", "m", "q")
    terminal = spawn("resume", "--plain").wait_for("Going on").send(secret_of(1) + "\n")
    assert terminal.wait_for("Score: 100. Place 1").wait_for("Skill 100%").wait_exit() == 0
    assert [row["ranked"] for row in scores()] == [True]


def test_a_pipe_stores_nothing_but_the_daily_round(piped, home, play):
    assert (
        "Only one secret fits" in piped("mastermind", "--plain", "--puzzle", input="1234\n").stdout
    )
    assert not home.exists()
    assert "Daily 20" in piped("daily", "mastermind", "--plain", input="h\n").stdout
    assert [each.kind for each in play().session.rounds.unfinished()] == ["daily"]
    assert piped("daily", "snake", "--plain").returncode == 2


def test_it_ends_when_its_terminal_goes(spawn, home):
    terminal = spawn("mastermind", "--plain").wait_for("Guess 1").watch(0.3)
    with open(os.devnull) as nothing:
        os.dup2(nothing.fileno(), terminal.master)  # This closes the terminal's other end.
    assert terminal.process.wait(20) in (0, 129)
    assert not (home / "errors.log").exists()


def test_help_and_rows_cost_no_guess(piped):
    output = piped("mastermind", "--plain", "--seed", "1", input="rows\n1234\nhelp\nrows\n").stdout
    assert "no row yet" in output
    assert "\n1. 1234: " in output
    assert "rows lists" in output
    assert "Guess 3" not in output
