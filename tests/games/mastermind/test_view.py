import re

import pytest

from harness.helpers import secret_of, solve
from termgames.engine.work import finish
from termgames.games.mastermind.codes import answer, spell
from termgames.terminal.events import Click


def guesses(app):
    return [spell(turn.guess) for turn in app.game.turns]


def test_a_guess_by_arrows_alone(play):
    app = play("mastermind").press("up", "right", "up", "up", "right", "down", "right", "down")
    assert guesses(app.press("down", "enter")) == ["1265"]


def test_digits_backspace_and_the_tenth_colour(play):
    app = play("mastermind", "--colors", "10").press(*"129", "backspace", *"03", "enter")
    assert guesses(app) == ["1203"]


def test_a_bad_guess_costs_nothing_and_says_why(play):
    app = play("mastermind").press(*"11", "enter")
    assert "needs 4 pegs" in app.words
    assert "colour 1 is repeated" in app.press(*"23", "enter").words
    assert guesses(app) == []


def test_key_pegs_come_blacks_first(play):
    a, b, c, _ = secret = secret_of(3)
    absent = min(set("123456") - set(secret))
    assert "● ○ ○ ·" in play("mastermind", "--seed", "3").press(absent, a, c, b, "enter").screen


def test_held_pegs_stay_and_typing_skips_them(play):
    app = play("mastermind", "--seed", "1").press(*"1234", "left", "left", " ", "enter")
    assert guesses(app.press(*"561", "enter")) == ["1234", "5261"]


def test_the_mouse_picks_holes_and_colours(play):
    app = play("mastermind", "--seed", "1")

    def pick(color):
        rows = enumerate(app.screen.splitlines())
        y, row = next((y, row) for y, row in rows if re.search(rf"│[ \d]* {color} [ \d]*│", row))
        app.press(Click(row.rindex(color), y))

    for color in "1234":
        pick(color)
    app.click("2      3")
    pick("6")
    app.click("Enter")
    assert guesses(app) == ["1634"]


def test_hints_solve_it_and_mark_the_score(play, scores):
    app = play("mastermind").press("t", "t")
    assert "Hint: 1234. Possible secrets: 360." in app.words
    while not app.simulation.over:
        app.press("t", "t", "enter")
    assert "Solved" in app.screen
    assert scores()[0]["assisted"]


def test_a_loss_shows_the_secret(play):
    app = solve(play("mastermind", "--seed", "1", "--attempts", "2"), misses=2)
    assert f"Out of attempts Score 0 The secret was {secret_of(1)}" in app.words
    assert "?" not in app.screen.replace("? help", "")


def test_a_long_board_scrolls(play):
    def rows():
        return [int(number) for number in re.findall(r"(?m)^ {1,6}(\d+) ", app.screen)]

    app = solve(play("mastermind", "--attempts", "99"), misses=14)
    assert 15 in rows()
    assert 1 not in rows()
    app.press("up", "up", "up")
    assert 1 in rows()


def test_two_players_never_see_the_secret_again(play, scores):
    app = play("mastermind", "--two-player").press(*"6543", " ", "enter", "2", "enter")
    assert "The secret is hidden" in app.screen
    assert not set("6543") & set(app.screen)
    assert re.search(r" 1 \[  ·  \]( +·){3} ", app.press("enter").screen)
    app.press(*"1234", "enter", *"6543", "enter")
    assert "Solved" in app.screen
    assert app.game.attempts == 2
    assert scores() == []


def answer_computer(app, secret, lie_on=None):
    while not app.simulation.over and "No secret fits" not in app.words:
        guess = finish(app.top._scene.view.solver.suggesting(app.game.turns)).guess
        black, white = (0, 4) if len(app.game.turns) == lie_on else answer(secret, guess)
        app.press(str(black), str(white), "enter")
    return app


def test_the_computer_breaks_a_code(play):
    assert "I found 6152" in answer_computer(play("mastermind", "--computer"), (5, 0, 4, 1)).words


def test_a_wrong_answer_can_be_corrected(play):
    app = answer_computer(play("mastermind", "--computer"), (5, 0, 4, 1), lie_on=0)
    app.press("down", "enter", "0", "2", "enter")
    assert "I found 6152" in answer_computer(app, (5, 0, 4, 1)).words


def test_revealing_the_secret_shows_the_wrong_answer(play):
    app = answer_computer(play("mastermind", "--computer"), (5, 0, 4, 1), lie_on=0)
    app.advance(999).press("enter", *"6152", "enter")
    assert "Answer 1 was wrong: it should be 0 black, 2 white" in app.words


def test_the_first_hint_deduces_and_only_the_second_fills_in_a_guess(play):
    app = play("mastermind", "--seed", "2").press(*"1234", "enter", "t")
    assert "From answer 1: the secret has a 5." in app.words
    assert "needs 4 pegs" in app.press("enter").words
    assert len(guesses(app.press("t", "enter"))) == 2


def test_pencil_marks_go_out_in_and_blank_and_are_saved(play):
    app = play("mastermind").press("5", "m", "1", "m", "m", "2", "m", "m", "m", "q")
    app = play("resume")
    assert app.game.marks == {(0, 4): False, (1, 0): True}
    assert "1: 1 2 3 4 x 6 2: 1! 2" in app.words


def test_copying_goes_up_the_rows(play):
    app = play("mastermind", "--seed", "2").press(*"1234", "enter", *"2356", "enter")
    assert guesses(app.press("c", "c", "6", "enter"))[-1] == "6234"


def test_presets_go_from_easy_to_hard(play):
    app = play().select("Mastermind").press("o").select("Board").press("left")
    assert "Easy" in app.screen
    assert app.press("right", "right", "right").choose("Play").game.shape == (5, 8, True)


def test_the_secret_is_set_in_its_own_place(play):
    rows = (
        play("mastermind", "--two-player", size=(46, 19), colors=8).press(*"65").screen.splitlines()
    )
    assert re.search(r"^ +\(6\) +\(5\) +\[ · \]", rows[3])
    assert re.search(r"^ +1( +·){4} ", rows[5])


@pytest.mark.parametrize("key", ["enter", "1"])
def test_a_cracked_rung_stays_in_sight_until_the_next_key(play, key):
    app = solve(play("mastermind", "--ladder"))
    assert "● ● ●" in app.press("enter").screen  # a double press does not skip it
    assert "You earn 5 guesses" in app.words
    assert "● ● ●" not in app.advance(999).press(key).screen
    assert "3 pegs from 1 2 3 4 5 6" in app.words


def test_a_ladders_replay_shows_each_crack(play):
    solve(play("mastermind", "--ladder")).advance(999).press("r", "down", "enter")
    assert "● ● ●" in play("replay").advance(500).screen
