"""Corre Berg's code."""

from typing import Any

from termgames.engine.bot import BotLink
from termgames.engine.kit import Kit
from termgames.engine.view import View
from termgames.games.berg.art.poster import draw_poster
from termgames.games.berg.bot import BergLink, VersusLink
from termgames.games.berg.options import BergOptions
from termgames.games.berg.race import start
from termgames.games.berg.race.view import RaceView
from termgames.games.berg.rules import BergGame, new_game
from termgames.games.berg.tour.rules import Tour
from termgames.games.berg.tour.view import TourView
from termgames.games.berg.versus.rival import BergRival
from termgames.games.berg.versus.rules import BergMatch
from termgames.games.berg.versus.view import BergMatchView


def _new_view(game: BergGame | BergMatch, options: BergOptions) -> View[Any]:
    if isinstance(game, BergMatch):
        return BergMatchView(game)
    return TourView(game) if isinstance(game, Tour) else RaceView(game)


def _new_link(game: BergGame | BergMatch) -> BotLink[Any]:
    return VersusLink(game) if isinstance(game, BergMatch) else BergLink(game)


KIT = Kit(BergOptions, new_game, _new_view, start.check, draw_poster, _new_link, BergRival)
