"""Corre Berg's code."""

from termgames.engine.kit import Kit
from termgames.games.berg import start
from termgames.games.berg.bot import BergLink
from termgames.games.berg.options import BergOptions
from termgames.games.berg.poster import draw_poster
from termgames.games.berg.rules import BergGame, new_game
from termgames.games.berg.rules.single import Single
from termgames.games.berg.rules.tour import Tour
from termgames.games.berg.tour_view import TourView
from termgames.games.berg.view import RaceView


def _new_view(game: BergGame, options: BergOptions) -> TourView | RaceView[Single]:
    return TourView(game) if isinstance(game, Tour) else RaceView(game)


KIT = Kit(BergOptions, new_game, _new_view, start.check, draw_poster, BergLink)
