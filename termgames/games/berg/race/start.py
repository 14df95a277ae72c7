"""From the options to the map and the coins that a round starts with."""

from termgames.engine.grid import Cell
from termgames.engine.rng import Rng
from termgames.errors import BadInput
from termgames.games.berg import generator
from termgames.games.berg.options import USUAL_COINS, RaceOptions, has_own_coins
from termgames.games.berg.terrain import Terrain, shared_terrain
from termgames.i18n import _


def check(options: RaceOptions) -> None:
    if has_own_coins(options.map):
        return
    space = generator.MAX_COINS if isinstance(options.map, str) else _space(options.map["rows"])
    if options.coins > space and options.coins != USUAL_COINS:  # That gives way to a small map.
        message = _("--coins {coins} is too many: this map has room for {space}")
        raise BadInput(message.format(coins=options.coins, space=space))


def lay_out(options: RaceOptions, rng: Rng) -> tuple[Terrain, list[Cell]]:
    terrain = generator.terrain_of(options.map, rng)
    if drawn := terrain.drawn_coins():
        return terrain, drawn
    return terrain, rng.sample(terrain.coin_spots, min(options.coins, len(terrain.coin_spots)))


def _space(rows: list[str]) -> int:
    return len(shared_terrain(*rows).coin_spots)
