"""The calendar shows every day in its place, and the arrows go where they point."""

import calendar
import re

import pytest

from termgames import days


@pytest.fixture
def app(play, monkeypatch):
    monkeypatch.setattr(days, "today", lambda: "2027-05-31")
    return play().select("Today").press("right").choose("Calendar").press("pageup")


@pytest.mark.parametrize(
    ("keys", "day"),
    [
        (["left"], "05-02"),
        (["right"], "05-04"),
        (["up"], "04-26"),
        (["down"], "05-10"),
        (["pagedown"], "05-31"),
        (["tab", "left"], "04-26"),
        (["tab", "right"], "05-10"),
        (["tab", "up"], "05-02"),
        (["tab", "down"], "05-04"),
    ],
    ids=str,
)
def test_an_arrow_goes_to_the_day_beside_this_one(app, keys, day):
    assert "2027-05-03" in app.screen
    assert f"2027-{day}" in app.press(*keys).screen


def test_a_month_has_each_week_on_a_row_and_fills_its_frame(app):
    rows = app.screen.splitlines()
    weeks = {
        y: [int(day) for day in row.strip("│ ").split()]
        for y, row in enumerate(rows)
        if re.fullmatch(r"│ +\d[\d ]*│", row.strip())
    }
    expected = [[day for day in week if day] for week in calendar.monthcalendar(2027, 5)]
    assert list(weeks.values()) == expected
    assert max(weeks) - min(weeks) >= 2 * (len(weeks) - 1)
    assert "2027-05-03" in rows[min(weeks) - 3]


def test_the_year_scrolls_only_once_the_selected_day_is_at_its_left_edge(app):
    app.press("tab", *["left"] * 47)
    assert re.search(r"Mon ·\*·{51}", app.screen)
    for _week in range(3):
        assert re.search(r"Mon \*·{52}", app.press("left").screen)
