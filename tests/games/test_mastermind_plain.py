from tests.helpers import secret_of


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
    assert (result.returncode, result.stdout.endswith("Goodbye!\n")) == (0, True)


def test_the_computer_helps_to_find_a_wrong_answer(piped):
    output = piped("mastermind", "--plain", "--computer", input="0 0\n1\n3 1\n1243\n").stdout
    assert output.count("No secret fits") == 2
    assert "it should be 2 black, 2 white" in output


def test_a_terminal_does_not_echo_the_secret(spawn):
    terminal = spawn("mastermind", "--plain", "--two-player").wait_for("Secret (")
    terminal.send("6543\n").wait_for("Attempts").send("7\n").wait_for("Guess 1 of 7")
    assert b"6543" not in terminal.output
