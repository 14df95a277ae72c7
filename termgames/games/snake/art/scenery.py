"""The floor and the walls, in each stage's colours."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

from termgames.drawing.camera import Camera
from termgames.drawing.pixels import Pixel
from termgames.drawing.sprite import Sprite
from termgames.drawing.style import Color, Style
from termgames.engine.grid import Cell
from termgames.games.snake.arena import Field
from termgames.games.snake.art.skins import GREEN


class Palette(NamedTuple):
    wall: Color
    mortar: Color
    floor: Color
    other_floor: Color  # A chequered floor helps to line up with distant food.


def _palette(wall: int, mortar: int, basic: str, floor: int = 234, other: int = 235) -> Palette:
    return Palette(Color(wall, basic), Color(mortar, basic), Color(floor, ""), Color(other, ""))


PALETTES = (
    _palette(60, 61, "blue"),
    _palette(31, 24, "cyan", 233, 234),
    _palette(137, 95, "white", 235, 236),
    _palette(97, 54, "magenta", 233, 234),
    _palette(152, 109, "cyan", 17, 18),
    _palette(131, 88, "magenta"),
    _palette(245, 240, "white", 16, 233),
    _palette(33, 26, "blue", 233, 234),
    _palette(176, 133, "magenta", 235, 236),
    _palette(209, 124, "white", 52, 234),
)


@lru_cache(maxsize=2)
def ground(field: Field, palette: Palette = PALETTES[0]) -> Callable[[Cell], Sprite]:
    """The sprite for each of the field's cells, and for the ring around it."""
    floors, bricks, portal = _sprites(palette)

    def at(cell: Cell) -> Sprite:
        if field.is_floor(cell):
            return floors[(cell[0] + cell[1]) % 2]
        return portal if field.wraps and not field.contains(cell) else bricks

    return at


def camera(field: Field) -> Camera:
    return Camera(first=(-1, -1), size=(field.width + 2, field.height + 2))


def wall(palette: Palette) -> Sprite:
    return _sprites(palette)[1]


@cache
def rising_wall(palette: Palette) -> Sprite:
    def art(x: int, y: int, side: int) -> Pixel:
        return palette.mortar if (x + y) % 2 == 0 else None

    return Sprite("░░", "::", Style(palette.wall), art, mono="::")


@cache
def _sprites(palette: Palette) -> tuple[list[Sprite], Sprite, Sprite]:
    def bricks(x: int, y: int, side: int) -> Pixel:
        is_joint = side > 2 and (y == side - 1 or x == side - 1)
        return palette.mortar if is_joint else palette.wall

    def dotted(x: int, y: int, side: int) -> Pixel:
        return palette.mortar if x == y == side // 2 else None

    def floor(color: Color) -> Sprite:
        def art(x: int, y: int, side: int) -> Pixel:
            return color if side > 2 else palette.floor

        # A blank cell takes the tail's colour, as the two are sent together at every step.
        return Sprite("  ", "  ", Style(GREEN.tail, palette.floor), art, ascii_style=Style())

    return (
        [floor(palette.floor), floor(palette.other_floor)],
        Sprite("██", "##", Style(palette.wall), bricks, mono="░░"),
        Sprite("· ", ". ", Style(palette.wall), dotted),
    )
