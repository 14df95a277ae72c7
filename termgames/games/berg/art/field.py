"""The map on the screen, as every mode shows it."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, repeat

from termgames.drawing.camera import Camera
from termgames.drawing.canvas import Canvas
from termgames.drawing.panels import Layout, Line, layout_for, note
from termgames.drawing.sprite import TEXT_SCALE, Sprite
from termgames.drawing.style import PLAIN
from termgames.engine.grid import Cell
from termgames.games.berg import keys
from termgames.games.berg.art import sprites
from termgames.games.berg.race.base import Race
from termgames.games.berg.terrain import Terrain
from termgames.games.berg.versus.rules import BergMatch
from termgames.i18n import _


class Field:
    """A map on the screen, with its camera and the toggles for the paths and the grid."""

    def __init__(self, terrain: Terrain) -> None:
        """Make a field for maps of this one's size."""
        self.camera = Camera((0, 0), (terrain.width, terrain.height))
        self._shown: set[str] = set()
        self.toggles = [each.each(self._toggle) for each in (keys.PATHS, keys.GRID)]

    def draw(
        self, canvas: Canvas, race: Race | BergMatch, focus: Cell,
        pieces: Iterable[tuple[Cell, Sprite]],
    ) -> Layout:  # fmt: skip
        """Draw the map. `pieces` lie on top of the ground, the paths and the coins.

        A map that does not fit scrolls, as single pixels could not be told apart.
        """
        layout = layout_for(canvas, self.camera.size, least_scale=TEXT_SCALE)
        scenery = race.terrain, "grid" in self._shown
        pieces = chain(self._paths_and_coins(race), pieces)
        self.camera.draw(
            layout.board, layout.scale, focus, sprites.ground(*scenery), pieces, scenery
        )
        for coin in race.blue:
            self.camera.point_to(coin, sprites.BLUE_COIN.style)
        self.camera.point_to(race.bill.cell, sprites.BILL.style)
        return layout

    def _paths_and_coins(self, race: Race | BergMatch) -> Iterator[tuple[Cell, Sprite]]:
        has_paths = "paths" in self._shown
        return chain(
            zip(race.bob.route if has_paths else (), repeat(sprites.BOBS_TRAIL)),
            zip(race.bill.route if has_paths else (), repeat(sprites.BILLS_TRAIL)),
            zip(race.coins.difference(race.blue), repeat(sprites.COIN)),
            zip(race.blue, repeat(sprites.BLUE_COIN)),
        )

    def _toggle(self, name: str) -> None:
        self._shown ^= {name}


@lru_cache(maxsize=4)
def legend(entries: tuple[tuple[Sprite, str, int], ...], language: str) -> list[Line]:
    """The lines of a legend, from a sprite, a text and a priority for each."""
    return [note(_(text), PLAIN, priority)._replace(icon=icon) for icon, text, priority in entries]
