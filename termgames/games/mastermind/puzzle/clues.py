"""Answered rows that leave one secret. Records depend on what a seed gives, so it never changes."""

from functools import reduce
from operator import and_

from termgames.engine.rng import Rng
from termgames.engine.work import Remembered, Work
from termgames.games.mastermind.codes import Code, Shape, Turn, answer
from termgames.games.mastermind.solver.code_set import CodeSet

ENOUGH_ROWS, TRIES = 4, 3


def _making(shape: Shape, seed: int) -> Work[tuple[Code, list[Turn]]]:
    """A secret, and rows that only it fits, none of which can be left out."""
    rng, codes, best = Rng(seed), CodeSet.every(shape), list[Turn]()
    secret = shape.draw_secret(rng)
    for _try in range(TRIES):
        enough = yield from _enough(codes, shape, secret, rng)
        best = max(best, (yield from _needed(enough, codes)), key=len)
        if len(best) >= ENOUGH_ROWS:
            break
    return secret, best


make_puzzle = Remembered(_making)


def _needed(turns: list[Turn], codes: CodeSet) -> Work[list[Turn]]:
    """The turns without those that rule out nothing that the others do not."""
    fitting = {}
    for turn in turns:
        fitting[turn] = codes.fitting(turn)
        yield None
    all_fit = reduce(and_, fitting.values())
    for turn in turns:
        others = [mask for each, mask in fitting.items() if each != turn]
        if others and reduce(and_, others) == all_fit:
            del fitting[turn]
    return list(fitting)


def _enough(codes: CodeSet, shape: Shape, secret: Code, rng: Rng) -> Work[list[Turn]]:
    turns = []
    while len(codes) > 1:
        guess = shape.draw_secret(rng)
        turn = Turn(guess, answer(secret, guess))
        if guess != secret and len(left := (yield from codes.narrowing(turn))) < len(codes):
            codes = left
            turns.append(turn)
    return turns
