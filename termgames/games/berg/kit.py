"""Corre Berg's code."""

from termgames.engine.kit import Kit
from termgames.games.berg import start
from termgames.games.berg.options import BergOptions
from termgames.games.berg.poster import draw_poster
from termgames.games.berg.rules import BergGame
from termgames.games.berg.view import BergView

KIT = Kit(BergOptions, BergGame, BergView, start.check, draw_poster)
