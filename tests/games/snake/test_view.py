import re

import pytest

from harness.helpers import feed
from termgames.games.snake.field import Body, Snake


def test_ascii_uses_the_classic_characters(play):
    app = play("snake", "--ascii", "--length", "4")
    assert "* * * C" in app.screen
    assert "@" in app.screen
    assert "#" * 60 in app.screen
    assert app.screen.isascii()


def test_the_inspector_toggles_and_cuts_a_long_body(play):
    app = play("snake", "--length", "3")
    assert "d=" not in app.screen
    assert "x=7 y=9 d=22 " in app.press("i").screen
    assert "d=...2222" in play("snake", "--inspect", "--size", "150x9", "--length", "99").screen


def test_all_steering_keys_work_in_either_case(play):
    for key in "up", "w", "W", "k", "8":
        assert play("snake").press(key).advance(140).game.heading == "up"


def test_the_end_says_why_and_ignores_held_arrows(play):
    app = play("snake").press("up").advance(5000).press("up", "down", "left", "s")
    assert re.match(
        "Score 0 Game over You hit the wall Stage 1 Eaten 0 Best run x1 Time 0:01", app.words
    )
    assert "><" in app.screen


def test_bites_and_stages_show_briefly(play):
    app = play("snake", "--seed", "1")
    feed(app.simulation, 10)
    app.press("x")
    assert "Stage 2: Boulders" in app.screen
    feed(app.simulation, 13)
    assert "Stage 2: " not in app.press("x").screen


def test_a_bites_points_are_shown_whole_whichever_way_the_snake_came(play):
    app = play("snake", "--seed", "3")
    for foods in range(1, 9):
        feed(app.simulation, foods)
        assert f"+{app.game.bite.worth}" in app.press("x").screen


def test_practice_names_what_was_hit_and_stores_nothing(play):
    app = play("snake", "--mode", "practice").press("up").advance(5000)
    assert "You hit the wall" in app.screen
    assert "y=0 d=" in app.screen
    app.press("r", "up", "q")
    assert app.session.rounds.unfinished() == app.session.rounds.finished() == []


def test_a_78x21_level_fits_whole_in_square_cells_under_a_status_line(play):
    app = play("snake", "--level", "downtown")
    styles = app.styles
    assert [sum(bool(style.bg or style.fg) for style in row) for row in styles].count(78) == 11
    assert "Score 0  Stage 1" in app.screen


def test_a_banner_wider_than_the_board_is_shown_whole(play):
    assert "Press an arrow key to start" in play("snake", "--size", "3x3", "--length", "1").screen


def test_a_large_board_scrolls_with_the_head(play):
    app = play("snake", "--size", "200x200", "--ascii", "--wrap").press("down")
    for _ in range(12):
        assert "C " in "\n".join(app.advance(1400).screen.splitlines()[1:22])


@pytest.mark.parametrize("size", [(80, 24), (160, 48)])
def test_two_coils_on_the_same_cells_look_different(play, size):
    def picture(d):
        app = play("snake", "--seed", "1", size=size)
        app.game.body = Body(app.game.field, Snake(5, 5, d))
        return set(app.game.body.cells), app.press("n").screen.splitlines()

    by_rows = picture(22411422)
    by_columns = picture(44233244)
    assert by_rows[0] == by_columns[0]
    assert by_rows[1] != by_columns[1]


def test_the_inspector_writes_each_digit_on_the_cell_that_it_led_to(play):
    app = play("snake", "--mode", "practice", "--length", "4").press("up").advance(140)
    assert "d=223" in app.screen
    rows = app.screen.splitlines()
    y = next(y for y, row in enumerate(rows) if "2>2" in row)
    assert rows[y - 1][rows[y].index("2>2") + 2] == "3"


def test_the_classic_board_changes_colour_every_ten_bites(play):
    app = play("snake", "--mode", "classic")
    corners = []
    for foods in 0, 9, 10:
        feed(app.simulation, foods)
        app.draw()
        corners.append(app.styles[2][0])
    assert corners[0] == corners[1] != corners[2]
