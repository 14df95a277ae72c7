"""From the options to the map and the coins that a round starts with."""

from termgames.errors import BadInput
from termgames.games.berg import generator
from termgames.games.berg.terrain import COIN, Terrain
from termgames.grid import Cell
from termgames.i18n import _
from termgames.rng import Rng
from termgames.rules import Options

RANDOM = "random"


def has_own_coins(options: Options) -> bool:
    return options["map"] != RANDOM and any(COIN in row for row in options["map"]["rows"])


def check(options: Options) -> None:
    if has_own_coins(options):
        return
    if options["map"] == RANDOM:
        room = generator.MAX_COINS
    else:
        room = len(Terrain(options["map"]["rows"]).coin_spots())
    if options["coins"] > room:
        message = _("--coins {coins} is too many: this map has room for {room}")
        raise BadInput(message.format(coins=options["coins"], room=room))


def lay_out(options: Options, rng: Rng) -> tuple[Terrain, list[Cell]]:
    chosen = options["map"]
    terrain = Terrain(generator.generate(rng) if chosen == RANDOM else chosen["rows"])
    return terrain, terrain.drawn_coins() or rng.sample(terrain.coin_spots(), options["coins"])
