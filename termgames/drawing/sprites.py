"""The looks of the things on a board, and the sizes that a board can be drawn at."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from termgames.drawing.canvas import cells_in
from termgames.drawing.pixels import Art, Pixel, flat
from termgames.drawing.style import FULL_COLORS, PLAIN, Look, Style


class Scale(NamedTuple):
    """The size of a cell in pixels. A pixel is a column wide, and half a row high."""

    across: float
    down: float
    rim: int = 0  # If it is not 0, the outermost cells are only this thick.

    @property
    def side(self) -> int:
        """The side of the square that a cell's art is drawn for."""
        return round(self.down) if self.down > 2 else int(self.down)

    def is_text(self, look: Look) -> bool:
        """Whether cells are drawn as characters. On one row, those say more than pixels."""
        return self.down == TEXT_SCALE.down or not look.pixels


TEXT_SCALE = Scale(2, 2)
WIDE_COLUMNS = 3  # A stretched cell of one row has this many.


class Sprite:
    """The looks of one thing, as two characters and as pixels.

    With no background of its own, it takes that of what it stands on.
    """

    def __init__(
        self,
        glyph: str,
        ascii: str,
        style: Style,
        art: Art,
        *,
        mono: str = "",
        wide: str = "",
        wide_styles: tuple[Style, Style] | None = None,
        ascii_style: Style | None = None,
        console: tuple[str, Style] | None = None,
        stands_out: bool = False,
        overhang: int | None = None,
        is_trim: bool = False,
    ) -> None:
        self.glyph = glyph
        self.ascii = ascii
        self.style = style
        self.art = art
        self.mono = mono or glyph  # A terminal without colour shows this glyph.
        self.wide = wide  # A cell of three columns shows this glyph.
        # The sides and the middle of the wide glyph may have styles of their own.
        self.wide_styles = wide_styles
        self.ascii_style = ascii_style or style
        self.console = console  # The Linux console, which lacks many glyphs, shows this one.
        self.stands_out = stands_out  # Without colour, it is then inverted.
        # With an overhang it is a figure, which keeps its shape in any cell. It is then this many
        # pixels larger than the cell.
        self.overhang = overhang
        # Trim is left out unless there are block characters and all colours.
        self.is_trim = is_trim

    def tile(self, look: Look) -> tuple[str, Style]:
        glyph = self.glyph if look.colors else self.mono
        style = self.style
        if look.ascii:
            glyph = self.ascii
            style = self.ascii_style
        elif look.charset == "console" and self.console:
            glyph, style = self.console
        if not look.colors:
            style = Style(bold=style.bold or self.stands_out, reverse=self.stands_out)
        return glyph, style


def rim(glyph: str, style: Style, is_middle_only: bool = False) -> Sprite:
    """A sliver beside a piece that is drawn in characters, which rounds its shape off.

    In pixels it is nothing. With `is_middle_only`, it is the middle of a cell of three columns.
    """
    if is_middle_only:
        wide = f" {glyph} "
        return Sprite(
            "  ", "", PLAIN, flat(None), wide=wide, wide_styles=(PLAIN, style), is_trim=True
        )
    return Sprite(glyph, "", style, flat(None), is_trim=True)


Stack = tuple[Sprite, ...]  # A stack is all that lies on one cell, from the ground up.


def as_text(stack: Stack, look: Look) -> tuple[str, Style]:
    if stack[-1].is_trim and not (look.pixels and look.colors == FULL_COLORS):
        return as_text(stack[:-1], look)
    glyph, style = stack[-1].tile(look)
    if not glyph:  # A sprite without a glyph only tints what is under it.
        glyph, under = as_text(stack[:-1], look)
        if look.colors:
            return glyph, under._replace(bg=style.bg)
        return glyph, under._replace(reverse=True)
    if style.bg is None and len(stack) > 1 and (look.colors or not style.reverse):
        style = style._replace(bg=as_text(stack[:-1], look)[1].bg)
    return glyph, style


@lru_cache(maxsize=256)
def as_cells(stack: Stack, look: Look, columns: int) -> tuple[Sequence[str], Sequence[Style]]:
    """One row of a cell, in characters."""
    if stack[-1].is_trim and look.colors < FULL_COLORS:
        stack = stack[:-1]
    glyph, style = as_text(stack, look)
    styles = [style] * columns
    if columns == WIDE_COLUMNS:
        top = stack[-1]
        glyph = top.wide or (f" {glyph}" if glyph[1] == " " else glyph + glyph[1])
        if top.wide_styles:
            sides, middle = (each._replace(bg=each.bg or style.bg) for each in top.wide_styles)
            styles = [sides, middle, sides]
    return cells_in(glyph * (columns // 2), look.charset), tuple(styles)


@lru_cache(maxsize=512)
def as_dots(stack: Stack, side: int, width: int, height: int) -> list[list[Pixel]]:
    """The art for a square with that side, stretched to a size in dots."""

    def pixel(x: int, y: int) -> Pixel:
        return next(filter(None, (sprite.art(x, y, side) for sprite in reversed(stack))), None)

    def sources(dots: int) -> list[int]:
        return [(dot | 1) * side // (dots + dots % 2) for dot in range(dots)]

    pixels = [[pixel(x, y) for x in range(side)] for y in range(side)]
    return [[pixels[y][x] for x in sources(width)] for y in sources(height)]
