"""How each thing on Snake's board looks."""

from itertools import groupby
from typing import NamedTuple

from termgames.drawing.camera import Tile
from termgames.drawing.canvas import Canvas
from termgames.drawing.style import BAD, GOLD, MUTED, PLAIN, Color, Look, Style, inverted

# Colours from the first sixteen take half the bytes, and these two are sent at every step.
_SCALES = Style(Color(2, "green", safe=6))
_HEAD = Style(Color(0, "black"), Color(10, "green", safe=14))
WALL = Style(Color(60, "blue"))
FOOD = Style(Color(197, "red", safe=208), bold=True)
BLOCK = Style(GOLD)

_EYES = {"left": ": ", "right": " :", "up": "''", "down": ".."}
_POINTS = {"left": "◄", "right": "►", "up": "▲", "down": "▼"}


class Tiles(NamedTuple):
    floor: Tile
    wall: Tile
    portal: Tile
    block: Tile
    body: Tile
    food: Tile
    crash: Tile


_UNICODE = Tiles(
    floor=("  ", PLAIN), wall=("██", WALL), portal=("· ", MUTED), block=("▒▒", BLOCK),
    body=("██", _SCALES), food=("● ", FOOD), crash=("><", inverted(BAD)),
)  # fmt: skip
_MONOCHROME = _UNICODE._replace(wall=("░░", PLAIN))
_ASCII = Tiles(
    floor=("  ", PLAIN), wall=("##", WALL), portal=(". ", MUTED), block=("##", BLOCK),
    body=("* ", _SCALES), food=("@ ", FOOD), crash=("XX", inverted(BAD)),
)  # fmt: skip


def tiles_for(look: Look) -> Tiles:
    return _ASCII if look.ascii else _UNICODE if look.colors else _MONOCHROME


def head_tile(look: Look, heading: str, cell_width: int = 2) -> Tile:
    if look.ascii:
        return "C ", _SCALES._replace(bold=True)
    if look.colors == 256:
        return _EYES[heading] if cell_width == 2 else _POINTS[heading], _HEAD
    return _POINTS[heading] * 2, _SCALES


def inks() -> dict[str, Style]:
    return {"#": WALL, "@": _SCALES}


def poster(canvas: Canvas) -> None:
    picture = (
        "######################",
        "#                    #",
        "#  ****        b     #",
        "#     *  ******      #",
        "#  b  *  *    *      #",
        "#     ****    **C  @ #",
        "#                    #",
        "#          b         #",
        "######################",
    )
    tiles = tiles_for(canvas.look)
    legend = {"#": tiles.wall, "*": tiles.body, "b": tiles.block, "@": tiles.food, " ": tiles.floor}
    legend["C"] = head_tile(canvas.look, "right")
    for y, row in enumerate(picture):
        x = 0
        for char, run in groupby(row):
            glyph, style = legend[char]
            x = canvas.put(x, y, glyph * len(list(run)), style)
