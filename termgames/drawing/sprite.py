"""How one thing on a board looks, at every scale and on every terminal."""

from functools import lru_cache

from termgames.drawing.pixels import Art, Pixel
from termgames.drawing.style import Look, Style

TEXT_SCALE = 2  # A cell is then two characters, which say more than four pixels.
PORTRAIT_SCALE = 4  # Eight characters make a better face than sixteen pixels.


class Sprite:
    """The looks of one thing, as two characters and as pixels.

    With no background of its own, it takes that of what it stands on.
    """

    def __init__(
        self, glyph: str, ascii: str, style: Style, art: Art, *, mono: str = "",
        ascii_style: Style | None = None, console: tuple[str, Style] | None = None,
        stands_out: bool = False, portrait: tuple[str, str] | None = None,
    ) -> None:  # fmt: skip
        self.glyph, self.ascii, self.style, self.art = glyph, ascii, style, art
        self.mono = mono or glyph  # This is used when there is no colour.
        self.ascii_style = ascii_style or style
        self.console = console  # This is used on the Linux console, which lacks many glyphs.
        self.stands_out = stands_out  # Without colour, it is then inverted.
        self.portrait = portrait  # These are its two rows at PORTRAIT_SCALE.

    def tile(self, look: Look) -> tuple[str, Style]:
        glyph, style = self.glyph if look.colors else self.mono, self.style
        if look.ascii:
            glyph, style = self.ascii, self.ascii_style
        elif look.charset == "console" and self.console:
            glyph, style = self.console
        if not look.colors:
            style = Style(bold=style.bold or self.stands_out, reverse=self.stands_out)
        return glyph, style


Stack = tuple[Sprite, ...]  # This is all that is on one cell, from the ground up.


def as_text(stack: Stack, look: Look) -> tuple[str, Style]:
    glyph, style = stack[-1].tile(look)
    if not glyph:  # It only tints what is under it.
        glyph, under = as_text(stack[:-1], look)
        return glyph, under._replace(bg=style.bg) if look.colors else under._replace(reverse=True)
    if style.bg is None and not style.reverse and len(stack) > 1:
        style = style._replace(bg=as_text(stack[:-1], look)[1].bg)
    return glyph, style


@lru_cache(maxsize=256)
def as_pixels(stack: Stack, side: int) -> list[list[Pixel]]:
    def pixel(x: int, y: int) -> Pixel:
        return next(filter(None, (sprite.art(x, y, side) for sprite in reversed(stack))), None)

    return [[pixel(x, y) for x in range(side)] for y in range(side)]
