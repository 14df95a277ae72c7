"""Pictures and large letters in block characters.

A character holds two square pixels, one above the other. What moves is placed by dots, which are
half as wide and half as high as pixels.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from itertools import zip_longest
from operator import itemgetter

from termgames.drawing.canvas import Canvas
from termgames.drawing.style import FULL_COLORS, PLAIN, Color, Style

Pixel = Color | None  # None lets what is behind it show.
Pixels = Sequence[Sequence[Pixel]]
Art = Callable[[int, int, int], Pixel]  # Art gives the pixel at (x, y) of a square with that side.


@lru_cache(maxsize=1024)
def half_block(top: Pixel, bottom: Pixel, colors: int) -> tuple[str, Style]:
    if colors < FULL_COLORS:  # Some colours are then the terminal's own background.
        top, bottom = (pixel if pixel and pixel.basic else None for pixel in (top, bottom))
    if top == bottom:
        return " ", Style(bg=top) if top else PLAIN
    # Many fonts leave a seam above an upper block, so the top pixel is always the paper.
    if bottom is None:
        return "▄", Style(top, reverse=True)
    return "▄", Style(bottom, top)


Dots = tuple[Pixel, ...]  # A character has eight dots, in reading order.
_BLOCKS = {
    "▄": "....####", "▂": "......##", "▆": "..######", "▖": "....#.#.", "▗": ".....#.#",
    "▘": "#.#.....", "▝": ".#.#....", "▌": "#.#.#.#.", "▀": "####....", "█": "########",
}  # fmt: skip


@lru_cache(maxsize=2048)
def block(dots: Dots, colors: int) -> tuple[str, Style]:
    """The character that comes nearest to these dots. It can have only two colours."""
    if colors < FULL_COLORS:
        dots = tuple(dot if dot and dot.basic else None for dot in dots)
    if dots == (dots[0],) * 4 + (dots[4],) * 4:
        return half_block(dots[0], dots[4], colors)

    def fitted(char: str) -> tuple[int, str, Pixel, Pixel]:
        marked = list(zip(dots, _BLOCKS[char], strict=True))
        ink = [dot for dot, mark in marked if mark == "#"]
        paper = [dot for dot, mark in marked if mark == "."]
        fg = max(ink, key=ink.count, default=None)
        bg = max(paper, key=paper.count, default=None)
        return ink.count(fg) + paper.count(bg), char, fg, bg

    _hits, char, fg, bg = max(map(fitted, _BLOCKS), key=itemgetter(0))
    if fg == bg or char == "█":
        return half_block(fg, fg, colors)
    return char, Style(fg, bg) if fg else Style(bg, reverse=True)


def dots_of(char: str, style: Style) -> Dots:
    """The dots of a character. One that is no block counts as its background."""
    ink, paper = (style.bg, style.fg) if style.reverse else (style.fg, style.bg)
    return tuple(ink if mark == "#" else paper for mark in _BLOCKS.get(char, "........"))


def draw_pixels(canvas: Canvas, x: int, y: int, pixels: Pixels) -> None:
    for row, (upper, lower) in enumerate(zip_longest(pixels[::2], pixels[1::2], fillvalue=())):
        blocks = [half_block(*pair, canvas.look.colors) for pair in zip_longest(upper, lower)]
        canvas.put_cells(x, y + row, *zip(*blocks, strict=True))


def flat(color: Pixel) -> Art:
    return lambda x, y, side: color


def bitmaps(palette: Mapping[str, Color], *pictures: str) -> Art:
    """Art from pictures of one thing at a few sizes, each given as rows between spaces.

    At any other size, the nearest picture is stretched.
    """
    by_side = {len(rows): rows for rows in map(str.split, pictures)}

    def art(x: int, y: int, side: int) -> Pixel:
        drawn = max((each for each in by_side if each <= side), default=min(by_side))
        column, row = ((2 * at + 1) * drawn // (2 * side) for at in (x, y))
        return palette.get(by_side[drawn][row][column])

    return art


def from_centre(x: int, y: int, width: int, height: int) -> float:
    """How far out a pixel lies in an ellipse that fills a box: 1 is on its edge."""
    across, down = (2 * x + 1 - width) / width, (2 * y + 1 - height) / height
    return float((across**2 + down**2) ** 0.5)


def ball(x: int, y: int, side: int, color: Color, light: Color, dark: Color) -> Pixel:
    """A pixel of a ball that is lit from the top left."""
    if side < 3:
        return color
    if from_centre(x, y, side, side) > (0.9 if side == 3 else 1):
        return None
    if max(1, side // 4) <= min(x, y) and max(x, y) <= max(1, side * 2 // 5 - 1):
        return light
    return dark if x + y >= side * 5 // 4 else color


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
