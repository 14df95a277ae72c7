"""The rules of Corre Berg."""

from termgames.engine.rng import Rng
from termgames.games.berg.options import BergOptions
from termgames.games.berg.race.base import Race
from termgames.games.berg.race.rules import Single, SingleV1
from termgames.games.berg.tour.rules import Tour
from termgames.games.berg.versus.rules import BergMatch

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
