from tests.helpers import feed


def test_ascii_uses_the_classic_characters(play):
    app = play("snake", "--ascii", "--length", "4")
    assert "* * * C" in app.screen
    assert ("@" in app.screen, "#" * 60 in app.screen, app.screen.isascii()) == (True,) * 3


def test_the_inspector_toggles_and_cuts_a_long_body(play):
    app = play("snake", "--length", "3")
    assert "d=" not in app.screen
    assert "x=7 y=9 d=22 " in app.press("i").screen
    assert "d=...2222" in play("snake", "--inspect", "--size", "150x9", "--length", "99").screen


def test_all_steering_keys_work_in_either_case(play):
    for key in "up", "w", "W", "k", "8":
        assert play("snake").press(key).advance(140).game.heading == "up"


def test_the_end_says_where_and_why_and_ignores_held_arrows(play):
    app = play("snake").press("up").advance(5000).press("up", "down", "left", "s")
    assert "Game over You hit the wall at (14, 0)" in app.words
    assert "><" in app.screen


def test_bites_and_stages_show_briefly(play):
    app = play("snake", "--seed", "1")
    feed(app.simulation, 10)
    app.press("x")
    assert ("Stage 2: faster!" in app.screen, f"+{app.game.bite.worth}" in app.screen) == (
        True,
    ) * 2
    feed(app.simulation, 13)
    assert "faster" not in app.press("x").screen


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


def test_a_78x21_level_fits_whole_with_a_status_bar(play):
    lines = play("snake", "--level", "downtown", "--ascii").screen.splitlines()
    assert lines[21].strip() == "#" * 78
    assert "Score 0" in lines[22]


def test_a_banner_wider_than_the_board_is_shown_whole(play):
    assert "Press an arrow key to start" in play("snake", "--size", "3x3", "--length", "1").screen


def test_a_large_board_scrolls_with_the_head(play):
    app = play("snake", "--size", "200x200", "--ascii", "--wrap").press("down")
    for _ in range(12):
        assert "C " in "\n".join(app.advance(1400).screen.splitlines()[1:22])
