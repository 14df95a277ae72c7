import pytest

from harness.helpers import secret_of, solve
from termgames.games import GAMES


@pytest.mark.parametrize("spec", GAMES, ids=lambda spec: spec.name)
def test_every_option_has_a_row_in_a_mode_that_uses_it(play, spec):
    app = play(size=(80, 40)).select(spec.title).press("o").select("Mode")
    screens = [app.press("right").screen for _mode in spec.modes]
    for option in spec.options:
        if option.offered:
            assert any(option.label in screen for screen in screens), option.label


def test_a_row_that_does_not_apply_is_hidden(play):
    screen = play().press("o").screen
    assert "Speed" in screen
    assert "Heats to win" not in screen


def test_the_menu_remembers_options_and_a_command_ignores_them(play):
    app = play().select("Mastermind").press("o").select("Pegs").press("right")
    app.choose("Attempts").press("4", "2", "enter")
    game = play().choose("Mastermind").game
    assert game.shape.pegs == 5
    assert game.attempts == 42
    assert f"cracked {secret_of(3)}" in solve(play("mastermind", "--seed", "3")).words


def test_a_typed_seed_is_used_and_a_bad_value_explained(play):
    app = play().press("o").choose("Length").press("0", "enter")
    assert "--length must be a whole number" in app.screen
    assert app.press("esc").choose("Seed").press("7", "enter").choose("Play").simulation.seed == 7


def test_impossible_options_say_why_and_can_be_reset(play):
    app = play().press("o").choose("Length").press("9", "9", "enter")
    assert "wider than" in app.choose("Play").words
    assert "wider than" in play().press("enter").words
    assert play().press("o").choose("Reset").choose("Play").game.length == 12


def test_the_line_mode_is_reachable_from_the_menu(play, capsys):
    assert not play().press("o").choose("Line mode").running
    assert "Bem-vindo ao Jogo da Cobrinha" in capsys.readouterr().out


def test_settings_are_remembered_and_flags_override_them_for_one_run(play):
    app = play().choose("Settings").choose("Theme").choose("Peg labels").choose("ASCII only")
    app.choose("Language").press("enter")
    app = play()
    assert app.terminal.canvas.look[:4] == ("ascii", 256, "colorblind", False)
    assert "Cobrinha" in app.screen
    once = play("--no-ascii", "snake", "--no-color", "--lang", "en")
    assert once.terminal.canvas.look[:2] == ("full", 0)
    assert "Snake" in once.screen
    assert play().terminal.canvas.look.ascii


def test_a_new_name_goes_on_new_scores(play, scores):
    solve(play("mastermind"))
    app = play().choose("Settings").choose("Name").press("<", "enter")
    assert "only letters" in app.screen
    app.press("backspace", "2", "enter")
    solve(play("mastermind"))
    assert [row["player"] for row in scores()] == ["tester", "tester2"]


def test_a_colour_setting_that_was_chosen_beats_no_color(play, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    app = play()
    assert not app.terminal.canvas.look.colors
    app.choose("Settings").choose("Colour")
    assert play().terminal.canvas.look.colors
