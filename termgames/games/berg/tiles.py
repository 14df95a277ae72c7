"""How each thing on Corre Berg's map looks. Shapes differ too, so colour is never needed."""

from typing import NamedTuple

from termgames.drawing.camera import Tile
from termgames.drawing.canvas import Canvas
from termgames.drawing.style import BLACK, Color, Look, Style
from termgames.games.berg.terrain import BERG, BILL, BOB, COIN, GRASS, ROCK, SAND, WATER

BLUE_COIN = "O"


class Sprite(NamedTuple):
    glyph: str
    ascii: str
    style: Style


# What moves, and the grass that it leaves, take colours from the first sixteen where they can:
# those need half the bytes, which keeps a round within 9,600 bit/s.
_INK = Color(15, "white")
_LAWN = Color(22, "", safe=236)
_RED, _PURPLE, _PINK = Color(1, "red", safe=166), Color(93, "magenta"), Color(218, "white")
_SPRITES = {
    GRASS: Sprite("  ", ". ", Style(Color(2, "green", safe=8), _LAWN)),
    WATER: Sprite("~ ", "~~", Style(Color(6, "cyan"), Color(24, ""))),
    SAND: Sprite("░░", "::", Style(Color(137, "yellow"), Color(180, ""))),
    ROCK: Sprite("▓▓", "##", Style(Color(243, ""), Color(238, ""))),
    COIN: Sprite("● ", "o ", Style(Color(203, "red", safe=208), _LAWN)),
    BLUE_COIN: Sprite("♦ ", "O ", Style(Color(231, "white"), Color(33, "blue"))),
    BERG: Sprite("@@", "@ ", Style(_INK, _RED)),
    BILL: Sprite("><", "X ", Style(_INK, _PURPLE)),
    BOB: Sprite("&&", "& ", Style(Color(5, "magenta"), _PINK)),
}
_TRAILS = {BILL: ("x ", Color(141, "magenta")), BOB: ("+ ", _PINK._replace(basic=""))}
_GRID_LINE = Color(246, "")


def inks() -> dict[str, Style]:
    return {
        GRASS: Style(Color(28, "green", safe=238)),
        WATER: Style(Color(25, "blue")),
        SAND: Style(Color(180, "yellow")),
        ROCK: Style(Color(243, "white")),
        COIN: Style(Color(203, "red")),
        BOB: Style(_PINK),
        BILL: Style(_PURPLE),
        BERG: Style(_RED),
    }


def tile(look: Look, thing: str) -> Tile:
    sprite = _SPRITES[thing]
    glyph = sprite.ascii if look.ascii else sprite.glyph
    if not look.colors and thing in (BERG, BILL, BOB):
        return glyph, Style(bold=True, reverse=thing == BERG)
    return glyph, sprite.style


def ground_tile(look: Look, ground: str, grid: bool) -> Tile:
    glyph, style = tile(look, ground)
    if not grid:
        return glyph, style
    if ground in (SAND, ROCK):
        return glyph[0] + "│", style
    return (glyph[0] if ground == WATER else "_") + "│", style._replace(fg=_GRID_LINE)


def trail_tile(enemy: str, ground: str) -> Tile:
    glyph, color = _TRAILS[enemy]
    behind = _SPRITES[ground].style.bg
    return glyph, Style(BLACK._replace(basic="") if ground == SAND else color, behind)


def poster(canvas: Canvas) -> None:
    picture = (
        "....:::........##.....",
        "..o..:~~~~.....#...o..",
        ".....~~~~~~....#......",
        "..X...~~~~..@......O..",
        "........~.......o.....",
        "...####.............O.",
        "......##...o...::.....",
        ".o.....#......::::.&..",
        "...............:::....",
    )
    for y, row in enumerate(picture):
        for x, thing in enumerate(row):
            canvas.put(2 * x, y, *tile(canvas.look, thing))
