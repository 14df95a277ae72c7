"""From the options to the map and the coins that a round starts with."""

from termgames.errors import BadInput
from termgames.games.berg import generator
from termgames.games.berg.terrain import COIN, Terrain
from termgames.grid import Cell
from termgames.i18n import _
from termgames.rng import Rng
from termgames.rules import Options


def has_own_coins(options: Options) -> bool:
    return not _is_random(options) and any(COIN in row for row in options["map"]["rows"])


def check(options: Options) -> None:
    if has_own_coins(options):
        return
    if _is_random(options):
        room = generator.MAX_COINS
    else:
        room = len(Terrain(options["map"]["rows"]).coin_spots())
    if options["coins"] > room:
        message = _("--coins {coins} is too many: this map has room for {room}")
        raise BadInput(message.format(coins=options["coins"], room=room))


def lay_out(options: Options, rng: Rng) -> tuple[Terrain, list[Cell]]:
    terrain = Terrain(generator.generate(rng) if _is_random(options) else options["map"]["rows"])
    return terrain, terrain.drawn_coins() or rng.sample(terrain.coin_spots(), options["coins"])


def _is_random(options: Options) -> bool:
    return isinstance(options["map"], str)
