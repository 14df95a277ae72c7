"""Figures: sprites that lie over a board at any dot, and glide from one cell to the next."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil, floor
from typing import NamedTuple

from termgames.drawing.canvas import Row
from termgames.drawing.pixels import Dots, block, dots_of
from termgames.drawing.sprites import Scale, Sprite, as_cells, as_dots
from termgames.drawing.style import Look, Style

Cell = tuple[int, int]
PICTURES = 4  # The fastest thing on the board has this many pictures for each cell.


class Glide(NamedTuple):
    """A sprite on its way into a cell. Where motion is not smooth, it is simply there."""

    cell: Cell
    sprite: Sprite
    step: Cell  # A step is the way that the figure came, such as (1, 0).
    age: int  # The step was taken this many milliseconds ago.
    ms: int  # The glide takes this long.
    stays: bool = True  # If not, it is seen only on the way.


def timing(glides: Sequence[Glide], elapsed: float) -> tuple[list[float], float | None]:
    """How far behind its cell each glide is, and the time of the next picture, if there is one.

    All keep to the pictures of the fastest, so that frames are evenly spaced. A step's first
    picture is already on the way, so a turn shows as soon as it would without gliding.
    """
    under_way = [each for each in glides if each.age + elapsed < each.ms]
    if not under_way:
        return [0] * len(glides), None
    fastest = min(under_way, key=lambda each: each.ms)
    interval = fastest.ms / PICTURES
    ahead = ((fastest.age + elapsed) // interval + 1) * interval - fastest.age
    lags = [max(0, min(1, 1 - (each.age + ahead) / each.ms)) for each in glides]
    return lags, ahead if any(lags) else None


class Strip:
    """The part of a figure that lies on one row: its dots, and perhaps its face in characters."""

    def __init__(self, dots: Sequence[Dots], colors: int) -> None:
        self.dots = dots
        self._colors = colors
        self.face: tuple[int, Sequence[str], Sequence[Style]] | None = None

    def lay_on(self, row: Row, column: int) -> None:
        chars, styles = row
        across = slice(column, column + len(self.dots))
        chars[across], styles[across] = _laid(self, tuple(chars[across]), tuple(styles[across]))

    def over(self, chars: Sequence[str], styles: Sequence[Style]) -> Row:
        chars = list(chars)
        styles = list(styles)
        for x, dots in enumerate(self.dots[: len(chars)]):
            if any(dots):
                both = zip(dots, dots_of(chars[x], styles[x]), strict=True)
                chars[x], styles[x] = block(tuple(a or b for a, b in both), self._colors)
        if self.face:
            start, face, face_styles = self.face
            chars[start : start + len(face)] = face
            styles[start : start + len(face)] = face_styles
        return chars, styles


_laid = lru_cache(maxsize=1024)(Strip.over)


@lru_cache(maxsize=512)
def strips_of(sprite: Sprite, scale: Scale, look: Look, offset: Cell, step: Cell) -> list[Strip]:
    """A figure's rows, when it starts at that dot of its first character."""
    if scale.is_text(look):
        chars, styles = as_cells((sprite,), look, int(scale.across))
        blocks = list(map(dots_of, chars, styles))
        dots = [[dot for each in blocks for dot in each[y : y + 2]] for y in range(0, 8, 2)]
    else:
        width, height = size_of(sprite, scale)
        dots = as_dots((sprite,), height // 2, width, height)
    left, top = offset

    def dots_at(column: int, row: int) -> Dots:
        spots = ((2 * column + n % 2 - left, 4 * row + n // 2 - top) for n in range(8))
        return tuple(
            dots[y][x] if 0 <= y < len(dots) and 0 <= x < len(dots[0]) else None for x, y in spots
        )

    strips = [
        Strip([dots_at(x, y) for x in range(ceil((left + len(dots[0])) / 2))], look.colors)
        for y in range(ceil((top + len(dots)) / 4))
    ]
    if scale.is_text(look) and sprite.style.bg and sprite.overhang is not None:
        # A face can only move by whole characters, so it follows behind the front edge.
        column = ceil(left / 2) if step[0] < 0 else floor(left / 2)
        row = ceil(top / 4) if step[1] < 0 else floor(top / 4)
        if sprite.wide and top != 2:  # A lone figure would then stretch too far.
            row = round(top / 4)
        strips[row].face = column, chars, styles
    return strips


def size_of(sprite: Sprite, scale: Scale) -> Cell:
    """A figure's width and height, in dots."""
    if scale.side < 3 or sprite.overhang is None:
        return int(2 * scale.across), int(2 * scale.down)
    side = 2 * (scale.side + sprite.overhang)
    return side, side
