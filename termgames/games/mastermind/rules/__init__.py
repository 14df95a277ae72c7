"""The rules of Mastermind, a module for each mode."""

from termgames.engine.rng import Rng
from termgames.games.mastermind.options import MastermindOptions
from termgames.games.mastermind.rules.answering import Answering
from termgames.games.mastermind.rules.duel import Duel
from termgames.games.mastermind.rules.guessing import Guessing
from termgames.games.mastermind.rules.ladder import Ladder
from termgames.games.mastermind.rules.puzzle import Puzzle

AnyMastermind = Guessing | Answering | Duel


def new_game(options: MastermindOptions, rng: Rng, version: int) -> AnyMastermind:
    if options.opponent == "versus":
        return Duel(options, rng)
    if options.opponent == "computer":
        return Answering(options)
    return {"puzzle": Puzzle, "ladder": Ladder}.get(options.opponent, Guessing)(options, rng)
