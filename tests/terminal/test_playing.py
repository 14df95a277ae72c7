"""Each game, played to its end through the installed command in a real pty."""

import re

from harness.helpers import DOWN, ENTER, UP, secret_of


def test_snake_from_the_menu(spawn, scores):
    terminal = spawn(answers=False).wait_for("Corre Berg").send(ENTER).wait_for("Press an arrow")
    terminal.send(UP).wait_for("Game over").send("q").wait_for("Today").send("q")
    assert terminal.wait_exit() == 0
    assert len(scores()) == 1


def test_mastermind_with_the_mouse_and_digits(spawn):
    terminal = spawn("mastermind", "--seed", "1", size=(100, 30)).wait_for("q leave")
    rows = terminal.screen.splitlines()
    color = secret_of(1)[0]
    y = next(y for y, row in enumerate(rows) if re.search(rf"│[ \d]* {color} [ \d]*│", row))
    x = rows[y].rindex(color) - 1
    terminal.send(f"\x1b[<0;{x + 2};{y + 1}M{secret_of(1)[1:]}{ENTER}").wait_for("Solved")
    assert terminal.send("q").wait_exit() == 0


def test_corre_berg(spawn, tmp_path):
    (tmp_path / "short.berg").write_text("@#" + "." * 12 + "X&\n" + "o" + "#" * 15 + "\n")
    terminal = spawn("berg", "--map", "short.berg", answers=False).wait_for("Enter to start")
    terminal.send(ENTER).wait_for("Starting in").send(ENTER + DOWN).wait_for("You win")
    assert terminal.wait_for("Berg 1, Bob 0").send("q").wait_exit() == 0
