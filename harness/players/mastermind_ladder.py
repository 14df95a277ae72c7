"""Players of Mastermind: one guesses any code that fits what it remembers; one is the solver."""

import random
from functools import cache

from harness.helpers import new_run
from termgames.engine.work import finish
from termgames.games import mastermind
from termgames.games.mastermind.codes import spell
from termgames.games.mastermind.solver import Solver

solver_for = cache(Solver)


@cache
def best_guess(shape, turns):
    return finish(solver_for(shape).suggesting(turns)).guess


def guess_through(seed, memory, **board):
    """With no `memory`, it is the solver that guesses."""
    run = new_run(mastermind.SPEC, seed, **board)
    dice = random.Random(seed)
    while not run.over:
        shape = run.game.shape
        turns = tuple(run.game.turns)
        if memory:
            fitting = finish(solver_for(shape).narrowing(turns[-memory:]))
            run.act(f"guess {spell(fitting[dice.randrange(len(fitting))])}")
        else:
            run.act(f"guess {spell(best_guess(shape, turns))}")
    return run


def climb(seed, memory):
    return len(guess_through(seed, memory, opponent="ladder").game.climbed)
