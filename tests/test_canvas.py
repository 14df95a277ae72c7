from hypothesis import given
from hypothesis import strategies as st

from termgames.canvas import Canvas
from termgames.rng import Rng
from termgames.style import Look
from termgames.text import fit, width


@given(st.text(), st.integers(-20, 20), st.integers(-5, 5), st.booleans())
def test_text_stays_printable_and_inside_its_region(text, x, y, ascii):
    canvas = Canvas(10, 3, Look(ascii=ascii))
    canvas.region(2, 1, 6, 1).put(x, y, text)
    top, middle, bottom = canvas.chars
    assert len(middle) == 10
    assert set(top + bottom + middle[:2] + middle[8:]) == {" "}
    assert "".join(middle).isprintable()
    assert "".join(middle).isascii() or not ascii


@given(st.text(), st.integers(4, 30))
def test_fitted_text_fits(text, columns):
    assert width(fit(text, columns)) <= columns


def test_wide_and_combining_characters_take_their_real_width():
    assert (width("漢字"), width("e\u0301"), fit("漢字漢字", 6)) == (4, 1, "漢...")


def test_odd_spaces_are_spaces_and_joiners_nothing():
    assert fit("a\u00a0b\u200d\u202ec", 9) == "a bc"


def test_random_numbers_are_the_same_on_every_python():
    rng = Rng(1)
    assert [rng.below(100) for _ in range(4)] == [13, 84, 76, 25]
