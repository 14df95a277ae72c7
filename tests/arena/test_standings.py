"""The table's arithmetic."""

from termgames.arena.rounds import SeatResult
from termgames.arena.standings import Standings


def test_a_draw_is_half_a_win_and_nobody_beats_themselves():
    standings = Standings(["a", "b", "c"], True)
    for names, outcomes in ("ab", ["draw"] * 2), ("ab", ["draw"] * 2), ("cb", ["win", "loss"]):
        standings.add(1, names, [SeatResult(outcome, 0) for outcome in outcomes])
    assert [row.place for row in standings.rows()] == [1, 1, 1]
    assert dict(standings.wins_over) == {("c", "b"): 1}


def test_a_lead_that_rests_on_one_lucky_round_is_too_close_to_call():
    standings = Standings(["a", "b"], False)
    for seed, scores in enumerate([(10, 10), (10, 10), (100, 10)]):
        for name, score in zip("ab", scores, strict=True):
            standings.add(seed, [name], [SeatResult("loss", score)])
    assert standings.too_close() == [("a", "b")]
