"""Matches between the computer's own rivals."""

from harness.helpers import new_run


def play(spec, skills, seed):
    run = new_run(spec, seed, **spec.choice_of(spec.versus), rivals=len(skills) - 1)
    for seat, skill in enumerate(skills):
        run.seat_rival(seat, skill)
    run.act("start")
    run.advance(3_600_000)
    return run


def winner(spec, skills, seed):
    """The seat, or None in a draw; and the milliseconds that it took."""
    run = play(spec, skills, seed)
    outcomes = [result.outcome for result in run.game.results()]
    return outcomes.index("win") if "win" in outcomes else None, run.now
