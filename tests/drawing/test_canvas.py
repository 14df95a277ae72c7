import pytest
from hypothesis import given
from hypothesis import strategies as st

from termgames.drawing.camera import Camera
from termgames.drawing.canvas import Canvas, Frame, paint
from termgames.drawing.pixels import flat
from termgames.drawing.sprites import TEXT_SCALE, Sprite
from termgames.drawing.style import PLAIN, STRONG, Look
from termgames.engine.game import Rng
from termgames.text import fit, width, wrap


@given(st.text(), st.integers(-20, 20), st.integers(-5, 5), st.booleans())
def test_text_stays_printable_and_inside_its_region(text, x, y, ascii):
    canvas = Canvas(10, 3, Look("ascii" if ascii else "full"))
    canvas.region(2, 1, 6, 1).put(x, y, text)
    top, middle, bottom = (chars for chars, _ in paint(canvas.strokes, 3, 10).values())
    assert len(middle) == 10
    assert set(top + bottom + middle[:2] + middle[8:]) == {" "}
    assert "".join(middle).isprintable()
    assert "".join(middle).isascii() or not ascii


@given(st.text(), st.integers(4, 30))
def test_fitted_text_fits(text, columns):
    assert width(fit(text, columns)) <= columns


def test_wide_and_combining_characters_take_their_real_width():
    assert width("漢字") == 4
    assert width("e\u0301") == 1
    assert fit("漢字漢字", 6) == "漢..."


def test_odd_spaces_are_spaces_and_joiners_nothing():
    assert fit("a\u00a0b\u200d\u202ec", 9) == "a bc"


def test_vowel_marks_stay_on_their_letters():
    assert [(fit(name, 9), width(name)) for name in ("अनुज", "น้ำ")] == [("अनुज", 3), ("น้ำ", 2)]


@given(st.text("ab 漢é\n"), st.integers(2, 12))
def test_wrapping_counts_columns_and_loses_nothing(text, columns):
    lines = wrap(text, columns)
    assert all(width(line) <= columns for line in lines)
    assert "".join("".join(lines).split()) == "".join(text.split())


def test_random_numbers_are_the_same_on_every_python():
    rng = Rng(1)
    assert [rng.below(100) for _ in range(4)] == [13, 84, 76, 25]


STROKES = st.lists(st.tuples(st.integers(0, 3), st.integers(0, 4), st.text("ab", max_size=3)))


@given(st.lists(STROKES, max_size=5))
def test_a_frame_that_is_kept_equals_one_painted_afresh(frames):
    kept = Frame(8, 4, Look())
    for drawn in frames:
        strokes = [(y, x, text, [STRONG] * len(text)) for y, x, text in drawn]
        before = dict(kept.rows)
        reported = kept.update(strokes)
        assert kept.rows == paint(strokes, 4, 8)
        assert {y for y in before if before[y] != kept.rows[y]} <= set(reported)
        assert kept.update(strokes) == {}


@pytest.mark.parametrize(
    ("cell", "arrow", "edge"),
    [
        ((0, 50), "◄", (0, 5)),
        ((99, 50), "►", (19, 5)),
        ((50, 0), "▲", (10, 0)),
        ((50, 99), "▼", (10, 9)),
    ],
)
def test_an_arrow_at_the_edge_points_to_what_is_out_of_sight(cell, arrow, edge):
    canvas = Canvas(20, 10, Look())
    camera = Camera((0, 0), (100, 100))
    floor = Sprite("  ", "  ", PLAIN, flat(None))
    camera.draw(canvas, TEXT_SCALE, (50, 50), lambda _cell: floor, [])
    camera.point_to(cell, PLAIN)
    rows = paint(canvas.strokes, 10, 20)
    shown = {(x, y): char for y in rows for x, char in enumerate(rows[y][0]) if char != " "}
    assert shown == {edge: arrow}
