from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.helpers import new_run, secret_of
from termgames.engine.work import finish
from termgames.games.mastermind import SPEC
from termgames.games.mastermind.codes import Answer, Shape, Turn, answer
from termgames.games.mastermind.solver import CodeSet, Solver, pack


def codes(pegs, colors):
    return st.tuples(*[st.integers(0, colors - 1)] * pegs)


def naive_answer(secret, guess):
    unmatched = [(s, g) for s, g in zip(secret, guess, strict=True) if s != g]
    left = [s for s, _ in unmatched]
    white = 0
    for _, color in unmatched:
        if color in left:
            left.remove(color)
            white += 1
    return len(secret) - len(unmatched), white


@given(st.integers(3, 6).flatmap(lambda pegs: st.tuples(codes(pegs, 4), codes(pegs, 4))))
def test_key_pegs_match_a_naive_count(pair):
    assert answer(*pair) == naive_answer(*pair)


def test_each_peg_counts_once():
    assert str(answer((1, 1, 2, 3), (1, 2, 1, 1))) == "1 black, 2 white"


@given(codes(4, 5), st.booleans())
def test_a_code_set_answers_like_one_code_at_a_time(guess, repeats):
    every = [code for code in product(range(5), repeat=4) if repeats or len(set(code)) == 4]
    code_set = CodeSet.every(Shape(4, 5, repeats))
    assert list(code_set) == every
    assert list(code_set.answers(guess)) == [pack(Answer(*naive_answer(c, guess))) for c in every]


def test_secrets_repeat_colours_only_when_asked():
    assert all(len(set(secret_of(seed))) == 4 for seed in range(50))
    assert any(len(set(secret_of(seed, repeats=True))) < 4 for seed in range(50))


def test_fewer_guesses_score_more_and_a_loss_nothing():
    results = []
    for misses in range(4):
        run = new_run(SPEC, attempts=3)
        for guess in [secret_of(1)[::-1]] * misses + [secret_of(1)]:
            run.act(f"guess {guess}")
        results.append((run.game.outcome, run.game.score))
    assert results == [("win", 30), ("win", 20), ("win", 10), ("loss", 0)]


@pytest.mark.parametrize(
    ("flags", "ending"),
    [
        ("--strategy knuth --repeats", "total 5801, mean 4.476, worst 5"),
        ("--repeats", "total 5668, mean 4.373, worst 6"),
        ("--strategy knuth", "total 1490,"),
        ("", "total 1457,"),
    ],
)
def test_the_solver_reaches_the_published_totals(cli, flags, ending):
    assert ending in cli("mastermind", "solve", "--all", *flags.split())[1].splitlines()[-1]


def test_solve_prints_guesses_and_answers(cli):
    lines = cli("mastermind", "--repeats", "solve", "3632", "--strategy", "knuth")[1].splitlines()
    assert lines[0] == "1. 1122  1 black, 0 white"
    assert lines[-2].endswith("3632  4 black, 0 white")


def test_advice_says_when_it_sampled_and_when_nothing_fits():
    assert not finish(Solver(Shape(4, 6, repeats=True)).suggesting([])).sampled
    assert finish(Solver(Shape(6, 10, repeats=True)).suggesting([]))[1:] == (1_000_000, True)
    assert (
        finish(Solver(Shape(4, 6, repeats=False)).suggesting([Turn((0, 1, 2, 3), Answer(0, 0))]))
        is None
    )
