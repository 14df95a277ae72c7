"""The rules of Corre Berg."""

from termgames.engine.rng import Rng
from termgames.games.berg.options import BergOptions
from termgames.games.berg.rules.race import Race
from termgames.games.berg.rules.single import Single, SingleV1
from termgames.games.berg.rules.tour import Tour
from termgames.games.berg.rules.versus import BergMatch

BergGame = Single | Tour


def new_game(options: BergOptions, rng: Rng, version: int) -> BergGame | BergMatch:
    if options.mode == "versus":
        return BergMatch(options, rng)
    if options.mode == "tour":
        return Tour(rng, glides=not options.step)
    return {1: SingleV1, 2: Single}[version](options, rng)


def race_of(game: BergGame) -> Race:
    """The one under way."""
    return game.race if isinstance(game, Tour) else game
