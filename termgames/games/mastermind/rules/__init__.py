"""The rules of Mastermind, a module for each mode."""

from termgames.engine.rng import Rng
from termgames.games.mastermind.answering.rules import Answering
from termgames.games.mastermind.duel.rules import Duel
from termgames.games.mastermind.ladder.rules import Ladder
from termgames.games.mastermind.options import MastermindOptions
from termgames.games.mastermind.puzzle.rules import Puzzle
from termgames.games.mastermind.solo.rules import Guessing

AnyMastermind = Guessing | Answering | Duel


def new_game(options: MastermindOptions, rng: Rng, version: int) -> AnyMastermind:
    if options.opponent == "versus":
        return Duel(options, rng)
    if options.opponent == "computer":
        return Answering(options)
    return {"puzzle": Puzzle, "ladder": Ladder}.get(options.opponent, Guessing)(options, rng)
