"""Climbers of Mastermind's ladder, who guess any code that fits the answers that they remember."""

import random
from functools import cache

from harness.helpers import new_run
from termgames.engine.work import finish
from termgames.games import mastermind
from termgames.games.mastermind.codes import spell
from termgames.games.mastermind.solver import Solver

_solver = cache(Solver)


def guess_through(seed, memory, **board):
    run, dice = new_run(mastermind.SPEC, seed, **board), random.Random(seed)
    while not run.over:
        fitting = finish(_solver(run.game.shape).narrowing(run.game.turns[-memory:]))
        run.act(f"guess {spell(fitting[dice.randrange(len(fitting))])}")
    return run


def climb(seed, memory):
    return len(guess_through(seed, memory, opponent="ladder").game.climbed)
