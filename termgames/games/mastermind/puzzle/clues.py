"""Answered rows that leave one secret. Records depend on what a seed gives, so it never changes."""

from functools import reduce
from operator import and_

from termgames.engine.rng import Rng
from termgames.games.mastermind.codes import Code, Shape, Turn, answer
from termgames.games.mastermind.solver.code_set import CodeSet, pack

ENOUGH_ROWS, TRIES = 4, 3


def make_clues(shape: Shape, secret: Code, rng: Rng) -> list[Turn]:
    """Rows that only the secret fits, none of which can be left out."""
    codes, best = CodeSet.every(shape), list[Turn]()
    for _try in range(TRIES):
        best = max(best, _needed(_enough(codes, shape, secret, rng), codes), key=len)
        if len(best) >= ENOUGH_ROWS:
            break
    return best


def _needed(turns: list[Turn], codes: CodeSet) -> list[Turn]:
    """The turns without those that rule out nothing that the others do not."""
    fitting = {turn: codes.fitting(turn) for turn in turns}
    all_fit = reduce(and_, fitting.values())
    for turn in turns:
        others = [mask for each, mask in fitting.items() if each != turn]
        if others and reduce(and_, others) == all_fit:
            del fitting[turn]
    return list(fitting)


def _enough(codes: CodeSet, shape: Shape, secret: Code, rng: Rng) -> list[Turn]:
    turns = []
    while len(codes) > 1:
        guess = shape.draw_secret(rng)
        turn = Turn(guess, answer(secret, guess))
        if guess != secret and len(left := codes.giving(guess, pack(turn.answer))) < len(codes):
            codes = left
            turns.append(turn)
    return turns
