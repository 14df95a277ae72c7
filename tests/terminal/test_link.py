import pytest

from termgames.terminal.events import Link


def link_with(round_trip):
    link = Link()
    assert link.ask_after_frame(500, 0, live=False)
    link.answered(round_trip)
    return link


def stalls_at(link, start):
    return next((now for now in range(start, start + 9000) if link.review(now, live=True)), None)


@pytest.mark.parametrize("round_trip", [5, 600])
def test_a_stall_is_an_answer_400_ms_later_than_usual(round_trip):
    link = link_with(round_trip)
    assert link.ask_after_frame(4, 1000, live=True)
    assert stalls_at(link, 1000) == 1400 + round_trip


def test_the_clock_stands_still_while_the_link_catches_up():
    link = link_with(0)
    link.ask_after_frame(4, 1000, live=True)
    link.review(1200, live=True)
    assert link.behind
    assert link.clock(1350) == 1200
    link.answered(1350)
    assert not link.review(1350, live=True)
    assert not link.behind
    assert link.clock(1400) == 1250


def test_a_large_frame_gets_the_time_that_a_slow_link_needs():
    link = link_with(0)
    link.ask_after_frame(300, 1000, live=True)
    assert stalls_at(link, 1000) > 3000


def test_a_terminal_that_never_answers_is_asked_once_and_never_stalls():
    link = Link()
    assert [link.ask_after_frame(99, now, live=True) for now in (0, 500)] == [True, False]
    assert stalls_at(link, 0) is None


def test_one_that_stops_answering_for_good_stalls_once():
    link = link_with(0)
    link.ask_after_frame(4, 1000, live=True)
    assert stalls_at(link, 1000)
    link.ask_after_frame(4, 2000, live=True)
    assert stalls_at(link, 2000) is None
