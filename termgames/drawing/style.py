"""Colours and styles, described for every kind of terminal at once."""

from typing import Literal, NamedTuple


class Color(NamedTuple):
    full: int  # The palette of 256 colours has it under this number.
    basic: str  # The nearest of curses' eight names stands in, or "" for the terminal's own.
    safe: int | None = None  # The colour-blind theme uses this number in place of `full`.


class Style(NamedTuple):
    fg: Color | None = None
    bg: Color | None = None
    bold: bool = False
    reverse: bool = False


# "narrow" is for terminals that may draw lines and blocks two columns wide.
Charset = Literal["full", "console", "narrow", "ascii"]
MAX_SCALE = 32
BASIC_COLORS = 8
FULL_COLORS = 256


class Look(NamedTuple):
    """What the terminal can show, narrowed by what the player asked for."""

    charset: Charset = "full"
    colors: int = FULL_COLORS
    theme: str = "standard"
    labels: bool = True  # Coloured pieces also carry a digit.
    language: str = "en"
    max_scale: int = MAX_SCALE

    @property
    def ascii(self) -> bool:
        """Whether pictures are made of ASCII."""
        return self.charset in ("narrow", "ascii")

    @property
    def pixels(self) -> bool:
        """Whether pictures can be made of half blocks."""
        return self.charset == "full" and self.colors > 0


BLACK = Color(16, "black")
WHITE = Color(231, "white")
# Mid-tones can be read on dark and on light backgrounds.
GREY = Color(244, "")
RED = Color(167, "red", safe=166)
GOLD = Color(172, "yellow")
GREEN = Color(34, "green", safe=32)
BLUE = Color(32, "cyan")
PURPLE = Color(134, "magenta")

PLAIN = Style()
STRONG = Style(bold=True)
MUTED = Style(GREY)
ACCENT = Style(BLUE, bold=True)
GOOD = Style(GREEN, bold=True)
BAD = Style(RED, bold=True)
PRIZE = Style(GOLD, bold=True)


def inverted(style: Style) -> Style:
    """The style with its colours swapped, which stands out without colour too."""
    return style._replace(reverse=True)


SELECTED = inverted(ACCENT)
