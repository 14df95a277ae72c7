import pytest

from termgames.drawing.sprites import Sprite
from termgames.drawing.style import Look
from termgames.games.berg import art as sprites


def board(app, columns=60):
    return "\n".join(line[:columns] for line in app.screen.splitlines()[2:23])


def test_ascii_uses_the_characters_of_map_files(play):
    picture = board(play("berg", "--ascii", "--coins", "11").press("enter"), 44).replace("Run!", "")
    assert [picture.count(char) for char in "@X&Oo"] == [1, 1, 1, 2, 9]


def test_the_countdown_counts_and_a_second_enter_skips_it(play):
    app = play("berg").press("enter")
    assert "Starting in 5" in app.screen
    assert "Starting in 3" in app.advance(2000).screen
    assert "Run!" in app.press("enter").screen


@pytest.mark.parametrize(("key", "marks"), [("c", "+"), ("m", "┼")])
def test_paths_and_grid_toggle(play, key, marks):
    app = play("berg", "--seed", "1")
    before = board(app)
    app.press(key)
    assert all(mark in board(app) and mark not in before for mark in marks)
    assert board(app.press(key.upper())) == before


def test_coins_taken_and_being_caught_show(play):
    app = play("berg", "--seed", "1", "--coins", "11").press("enter", "enter")
    while not app.game.bob_coins:
        app.advance(50)
    assert "Bob 1" in app.words
    assert "+1" in app.advance(300).screen
    while not app.game.caught_for_good:
        app.advance(50)
    assert "You lose Score 0 Berg 0, Bob 11 Bill caught you." in app.words


def test_a_large_map_scrolls_under_a_status_bar(play, tmp_path):
    path = tmp_path / "big.berg"
    path.write_text("\n".join(["X&" + "." * 98, *["." * 100] * 60, "." * 99 + "@"]))
    app = play("berg", "--map", str(path)).press("enter", "enter", "left").advance(8000)
    assert "◄•" in app.screen
    assert "Berg " in app.screen.splitlines()[1]
    cells = zip(app.screen.replace("\n", ""), (s for row in app.styles for s in row), strict=True)
    marked = {style.bg for char, style in cells if char in "◄►▲▼"}
    assert {sprites.BILL_PURPLE, sprites.BOB_PINK} & marked


@pytest.mark.parametrize("charset", ["full", "console", "ascii"])
def test_without_colour_shapes_alone_tell_everything_apart(charset):
    things = [each for each in vars(sprites).values() if isinstance(each, Sprite)]
    things += [sprites.FROZENS[0, 0], sprites.GHOSTS[0, 0]]
    things += map(sprites.ground_sprite, ".~:#")
    assert len({thing.tile(Look(charset, colors=0))[0] for thing in things}) == len(things) >= 12
