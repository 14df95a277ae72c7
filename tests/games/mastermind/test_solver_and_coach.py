"""Perfect play, the coach, hints, puzzles and the ladder."""

import random
import re
from functools import cache
from itertools import combinations, permutations, product
from statistics import median

import pytest

from harness.helpers import new_run, solve
from harness.players.mastermind_ladder import best_guess, climb
from termgames.engine.game import Rng
from termgames.engine.work import finish
from termgames.games import mastermind
from termgames.games.mastermind import coach as lessons
from termgames.games.mastermind.codes import Shape, Turn, answer, spell
from termgames.games.mastermind.optimal import PerfectSolver, PromptSolver
from termgames.games.mastermind.solver import Solver
from termgames.games.mastermind.wording import deducing

keys_for = cache(answer)


def every_code(pegs, colors, repeats):
    return tuple(
        product(range(colors), repeat=pegs) if repeats else permutations(range(colors), pegs)
    )


def fitting(codes, turns):
    return tuple(
        code for code in codes if all(answer(code, guess) == keys for guess, keys in turns)
    )


@cache
def naive_total(codes, secrets, first=None):
    totals = []
    for guess in [first] if first else codes:
        answers = {secret: keys_for(secret, guess) for secret in secrets if secret != guess}
        groups = [tuple(s for s in answers if answers[s] == keys) for keys in set(answers.values())]
        if first or secrets not in groups:
            totals.append(len(secrets) + sum(naive_total(codes, group) for group in groups))
    return min(totals)


@pytest.mark.parametrize(
    "shape", [(3, 2, True), (3, 3, True), (3, 4, False), (4, 2, True), (4, 4, False)]
)
def test_perfect_play_agrees_with_an_exhaustive_search(shape):
    codes = every_code(*shape)
    assert sum(finish(PerfectSolver(Shape(*shape)).playing_all()).elements()) == naive_total(
        codes, codes
    )


@pytest.mark.parametrize(("flags", "total"), [([], 1446), (["--repeats"], 5625)])
def test_the_known_totals(cli, flags, total):
    assert (
        f"total {total}," in cli("mastermind", "solve", "--all", "--strategy", "optimal", *flags)[1]
    )


@pytest.mark.parametrize("argv", ["solve --all", "--computer --plain"])
def test_a_board_too_large_for_perfect_play_is_refused(cli, argv):
    flags = "--strategy optimal --colors 7 --repeats"
    status, _output, errors = cli("mastermind", *argv.split(), *flags.split())
    assert status == 2
    assert "too large" in errors


def test_explain_counts_what_remains(cli):
    lines = cli("mastermind", "solve", "6512", "--explain")[1].splitlines()
    assert lines[0] == "1. 1234  0 black, 2 white  84 secrets remain"


def test_the_computer_takes_a_strategy(piped):
    def opening(name):
        return piped("mastermind", "--plain", "--computer", "--repeats", "--strategy", name).stdout

    assert "guess 1122" in opening("knuth")
    assert "guess 1123" in opening("most-parts")


def random_turns(shape, seed, count):
    rng = Rng(seed)
    secret = shape.draw_secret(rng)
    guesses = (shape.draw_secret(rng) for _count in range(count))
    return tuple(Turn(guess, answer(secret, guess)) for guess in guesses if guess != secret)


@pytest.mark.parametrize("seed", range(10))
def test_the_coach_is_exact_on_a_small_board(seed):
    shape = Shape(3, 3, repeats=True)
    codes = every_code(3, 3, repeats=True)
    turns = random_turns(shape, seed, 3)
    for row, lesson in enumerate(lessons.review(shape, turns)):
        secrets = fitting(codes, turns[:row])
        assert lesson.secrets_before == len(secrets)
        assert lesson.secrets_after == len(fitting(codes, turns[: row + 1]))
        assert lesson.expected == naive_total(codes, secrets, turns[row].guess) / len(secrets)
        assert lesson.expected_at_best == naive_total(codes, secrets) / len(secrets)
        assert naive_total(codes, secrets, lesson.best) == naive_total(codes, secrets)


def test_the_coach_speaks_on_the_result_and_as_text(play, cli):
    app = play("mastermind", "--seed", "2")
    for guess in "1234", "2356", "1256", "6512":
        app.press(*guess, "enter")
    advice = "Guess 3 could not be the secret: answer 1 had ruled it out. 3615 was best."
    assert "Skill 84%" in app.words
    assert advice in app.words
    assert "360 before, 84 after" in app.press("c", "c").words
    text = cli("replay", "--review")[1]
    assert advice in text
    assert "estimates" not in text
    assert "A lucky answer" in text


def test_on_a_large_board_it_says_that_it_estimates(play, cli):
    solve(play("mastermind", "--colors", "8"), misses=2)
    assert "estimates" in cli("replay", "--review")[1]
    play("snake").press("up").advance(9000)
    assert cli("replay", "--review")[0] == 1


def test_skill_is_kept_over_time_and_luck_does_not_raise_it(play):
    solve(play("mastermind"))
    app = play("mastermind")
    while not app.simulation.over:
        app.press(
            *spell(finish(PerfectSolver(app.game.shape).suggesting(app.game.turns)).guess), "enter"
        )
    solve(play("mastermind"), misses=6)
    lucky, perfect, sloppy = app.session.statistics.skills("mastermind", 9)
    assert lucky == 100
    assert perfect == 100
    assert sloppy < 80
    assert f"Skill, last 3 {(200 + sloppy) // 3}%" in play().choose("Scores").press("tab").words


@pytest.mark.parametrize("seed", range(15))
def test_a_deduction_follows_from_the_answers_that_it_names(seed):
    shape = Shape(4, 6, seed % 2 == 0)
    told = set()
    turns = random_turns(shape, seed, 2)
    while said := re.fullmatch(
        r"From answers? (.*): (.*)", finish(deducing(Solver(shape), turns, told))[1]
    ):
        told.add(said[2])
        named = [turns[int(row) - 1] for row in said[1].split(",")]
        *hole, color = (int(digit) - 1 for digit in re.findall(r"\d", said[2]))
        for code in fitting(every_code(*shape), named):
            assert (color in ([code[hole[0]]] if hole else code)) == (
                " no" not in said[2] and "cannot" not in said[2]
            )
    assert told


@pytest.mark.parametrize("seed", range(30))
def test_one_secret_fits_a_puzzle_and_no_row_can_be_spared(seed):
    dice = random.Random(seed)
    pegs = dice.randint(3, 4)
    repeats = dice.random() < 0.5
    board = {"pegs": pegs, "colors": dice.randint(2 if repeats else pegs, 6), "repeats": repeats}
    game = new_run(mastermind.SPEC, seed, opponent="puzzle", shuffle=seed % 3, **board).game
    codes = every_code(*game.shape)
    rows = game.turns
    assert fitting(codes, rows) == (game.secret,)
    assert all(len(fitting(codes, others)) > 1 for others in combinations(rows, len(rows) - 1))


def test_wrong_tries_cost_a_puzzle_more_than_any_time(play):
    def score(seconds, misses):
        app = play("mastermind", "--puzzle", "--seed", "1").advance(1000 * seconds)
        return solve(app, misses).game.score

    assert [score(5, 0), score(5000, 0), score(0, 1)] == [9995, 9001, 9000]


def test_the_ladder_refills_one_purse_and_keeps_two_spare_guesses(play):
    app = play("mastermind", "--ladder")
    assert app.game.shape == (3, 4, False)
    assert app.game.attempts_left == 6
    assert (
        "Attempts left 7 Rung 2/10"
        in app.press(*spell(app.game.secret)[::-1], "enter", *spell(app.game.secret), "enter").words
    )
    while not app.simulation.over:
        guess = best_guess(app.game.shape, tuple(app.game.turns))
        app.press(*spell(guess), "enter")
    assert app.game.is_evil
    assert "top of the ladder" in app.words


def test_the_solver_tops_the_ladder_and_any_code_that_fits_seldom_does():
    solver, any_fit = ([climb(seed, m) for seed in range(30)] for m in (0, 999))
    assert solver.count(10) > 24
    assert any_fit.count(10) < 6


def test_using_every_answer_climbs_twice_as_far_as_the_last_two():
    guarded, forgetful = (median(climb(seed, memory) for seed in range(7)) for memory in (99, 2))
    assert guarded >= 2 * forgetful


@pytest.mark.parametrize("shape", [(3, 7, True), (4, 5, True), (3, 8, False)])
def test_the_opening_that_a_player_need_not_wait_for_is_the_searchs_own(shape):
    assert finish(PromptSolver(Shape(*shape)).suggesting([])) == finish(
        PerfectSolver(Shape(*shape)).suggesting([])
    )
