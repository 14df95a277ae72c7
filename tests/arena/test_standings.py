"""The table's arithmetic."""

from random import Random
from statistics import mean, stdev

import pytest

from termgames.arena.entrants import Entrant
from termgames.arena.rounds import SeatResult
from termgames.arena.standings import Standings


def standings_of(names, is_versus):
    return Standings([Entrant(name) for name in names], is_versus)


def test_a_draw_is_half_a_win_and_nobody_beats_themselves():
    standings = standings_of("abc", is_versus=True)
    for names, outcomes in ("ab", ["draw"] * 2), ("ab", ["draw"] * 2), ("cb", ["win", "loss"]):
        standings.add(1, 1, names, [SeatResult(outcome, 0) for outcome in outcomes])
    assert [row.place for row in standings.rows()] == [1, 1, 1]
    assert dict(standings.wins_over) == {("c", "b"): 1}


def test_a_lead_that_rests_on_one_lucky_round_is_too_close_to_call():
    standings = standings_of("ab", is_versus=False)
    for seed, scores in enumerate([(10, 10), (10, 10), (100, 10)]):
        for name, score in zip("ab", scores, strict=True):
            standings.add(seed, seed, [name], [SeatResult("loss", score)])
    assert standings.too_close() == [("a", "b")]


def test_a_small_lead_on_every_seed_tells_two_bots_apart():
    standings = standings_of("ab", is_versus=False)
    for seed, luck in enumerate([0, 900, 300, 50]):
        for name, score in ("a", luck + 10), ("b", luck + seed):
            standings.add(seed, seed, [name], [SeatResult("loss", score)])
    assert standings.too_close() == []


@pytest.mark.parametrize("seed", range(20))
def test_ratings_follow_the_wins_in_any_order_of_rounds(seed):
    rng = Random(seed)
    outcomes = [("win", "loss"), ("loss", "win"), ("draw", "draw")]
    rounds = [((a, b), rng.choice(outcomes)) for a in "abcd" for b in "abcd" if a != b]
    tables = []
    for order in rounds, rounds[::-1]:
        standings = standings_of("abcd", is_versus=True)
        for names, ends in order:
            standings.add(1, 1, names, [SeatResult(end, 0) for end in ends])
        tables.append(rows := standings.rows())
    assert tables[0] == tables[1]
    assert mean(row.rating for row in rows) == pytest.approx(1500, abs=0.1)
    assert all((a.place < b.place) == (a.rating > b.rating) for a in rows for b in rows)


def test_the_bounds_are_students():
    rng = Random(1)
    for count, t in (3, 4.303), (21, 2.086), (101, 1.984):
        standings = standings_of("a", is_versus=False)
        scores = [rng.randrange(500) for _ in range(count)]
        for score in scores:
            standings.add(1, 1, ["a"], [SeatResult("loss", score)])
        expected = mean(scores) + t * stdev(scores) / count**0.5
        assert standings.rows()[0].high == pytest.approx(expected, abs=0.1)
