"""Strict and evil rounds."""

import json
from collections import Counter
from random import Random

import pytest

from harness.helpers import new_run, solve
from harness.reasoning import every_code
from termgames.games import mastermind
from termgames.games.mastermind.codes import answer, spell


@pytest.mark.parametrize("seed", range(8))
def test_an_evil_answer_keeps_the_most_secrets_and_never_contradicts_itself(seed):
    rng = Random(seed)
    runs = [new_run(mastermind.SPEC, each, evil=True, repeats=seed % 2 > 0) for each in (1, 2)]
    game = runs[0].game
    left = codes = every_code(game.shape)
    while not game.outcome:
        guess = rng.choice(rng.choice([left, codes]))
        largest = max(Counter(answer(code, guess) for code in left).values())
        assert all(run.act(f"guess {spell(guess)}") for run in runs)
        had_a_choice = len(left) > 1
        left = [code for code in left if answer(code, guess) == game.turns[-1].answer]
        assert len(left) == largest
        assert game.secret in left
        assert runs[1].game.turns == game.turns
        assert not (had_a_choice and game.outcome == "win")


def test_an_evil_result_shows_the_secret_and_has_a_table_of_its_own(play, scores):
    app = play("mastermind", "--evil")
    while not app.simulation.over:
        solve(app)
    assert f"You drove the secret to {spell(app.game.secret)}" in app.words
    assert scores()[0]["settings"] == {"evil": True}


def test_evil_is_refused_for_a_board_that_is_too_large(cli):
    status, _output, errors = cli("bot", "mastermind", "--evil", "--pegs", "6", "--colors", "10")
    assert status == 2
    assert "at most 120000 secrets" in errors


def test_strict_names_the_row_on_the_screen_in_lines_and_to_a_bot(play, piped):
    flags = "mastermind", "--strict", "--seed", "2"
    app = play(*flags).press(*"1234", "enter", *"1235", "enter")
    assert "answer 1 rules it out" in app.words
    assert len(app.game.turns) == 1
    assert "answer 1 rules it out" in piped(*flags, "--plain", input="1234\n1235\n").stdout
    states = piped("bot", *flags, input="guess 1234\nguess 1235\n").stdout.splitlines()
    assert json.loads(states[2])["refused"] == "answer 1 rules it out"


def test_strict_hints_are_never_refused(play):
    app = play("mastermind", "--strict", "--repeats")
    for _row in range(10):
        app.press(*[] if app.simulation.over else ["t", "t", "enter"])
    assert "Solved" in app.screen
