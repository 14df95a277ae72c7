"""Large letters and digits, five pixels high."""

from collections.abc import Sequence

from termgames.drawing.pixels import Pixel, Pixels
from termgames.drawing.style import Color

_SHAPES = {
    "A": ".##. #..# #### #..# #..#",
    "E": "#### #... ###. #... ####",
    "G": ".### #... #.## #..# .###",
    "M": "#...# ##.## #.#.# #...# #...#",
    "R": "###. #..# ###. #.#. #..#",
    "S": ".### #... .##. ...# ###.",
    "T": "##### ..#.. ..#.. ..#.. ..#..",
    "0": "### #.# #.# #.# ###",
    "1": ".#. ##. .#. .#. ###",
    "2": "### ..# ### #.. ###",
    "3": "### ..# .## ..# ###",
    "4": "#.# #.# ### ..# ..#",
    "5": "### #.. ### ..# ###",
    "6": "### #.. ### #.# ###",
    "7": "### ..# ..# ..# ..#",
    "8": "### #.# ### #.# ###",
    "9": "### #.# ### ..# ###",
    "-": ".. .. ## .. ..",
    "*": "..#.. ##### .###. .#.#. #...#",
    "·": "..... ..... ..#.. ..... .....",
}


def lettered_width(text: str) -> int | None:
    """The width of text in large letters, in pixels; None if a character has no large shape."""
    if not set(text) <= _SHAPES.keys():
        return None
    return sum(_SHAPES[char].index(" ") + 1 for char in text) - 1


def lettering(text: str, colors: Sequence[Color | None], scale: int = 1) -> Pixels:
    """Text in large letters. `colors` has one colour for each character."""
    rows: list[list[Pixel]] = [[] for _row in range(5)]
    for char, color in zip(text, colors, strict=True):
        for row, shape in zip(rows, _SHAPES[char].split(), strict=True):
            row += [color if dot == "#" else None for dot in shape + "." for _copy in range(scale)]
    return [row[:-scale] for row in rows for _copy in range(scale)]
