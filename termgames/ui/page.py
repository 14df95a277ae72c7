"""The header and footer of every screen, and the logo."""

from termgames.drawing.canvas import Canvas
from termgames.drawing.pixels import draw_pixels, lettering
from termgames.drawing.style import (
    ACCENT,
    BLUE,
    GOLD,
    GREEN,
    MUTED,
    PURPLE,
    RED,
    STRONG,
    Look,
    Style,
)
from termgames.engine.keys import Command
from termgames.i18n import _
from termgames.session.keymap import Keymap
from termgames.text import fit, width
from termgames.ui.screen import Controls

READABLE_SIZE = 120, 40  # A page of text gains nothing from more.
MOST_HINTS = 5  # The help lists the keys that the footer leaves out.
LEAST_OWN_HINTS = 2  # The help's hint goes before these do.
LEAST_GAP = 2


def header(canvas: Canvas, title: str, subtitle: str = "", corner: str = "") -> Canvas:
    """Draw the top row, and return the region below it."""
    canvas.region(0, 0, canvas.width, 1).draw_cached(_draw_header, title, subtitle, corner)
    return canvas.region(0, 1, canvas.width, canvas.height - 1)


def page(canvas: Canvas, title: str, corner: str = "") -> Canvas:
    """Draw the top row, and return a region below it that is not too wide to read."""
    return header(canvas, title, corner=corner).middle(*READABLE_SIZE)


def draw_footer(canvas: Canvas, controls: Controls, keymap: Keymap) -> None:
    commands = [control.command for control in controls if control.command.hint]
    canvas.region(0, canvas.height - 1, canvas.width, 1).draw_cached(_draw_hints, keymap, *commands)


def _draw_header(canvas: Canvas, title: str, subtitle: str, corner: str) -> None:
    x = canvas.put(1, 0, title, ACCENT) + 2
    corner = fit(corner, canvas.width - 1 - x)
    corner_at = canvas.width - 1 - width(corner)
    if corner_at - x - 2 >= min(20, width(subtitle)):
        canvas.put(x, 0, fit(subtitle, corner_at - x - 2), MUTED)
    canvas.put(corner_at, 0, corner, MUTED)


def _draw_hints(canvas: Canvas, keymap: Keymap, *commands: Command) -> None:
    hints = [(keymap.caption(command), _(command.hint)) for command in commands]

    def used() -> int:
        return sum(width(key) + 1 + width(meaning) for key, meaning in hints)

    # The first hints are the most useful, and the last two are for help and for leaving.
    while len(hints) > MOST_HINTS or used() + LEAST_GAP * (len(hints) - 1) > canvas.width:
        *own, _help, _leave = hints
        if len(own) > LEAST_OWN_HINTS:
            del hints[len(own) - 1]
        else:
            del hints[len(own)]
    gap = min(3, (canvas.width - used()) // max(1, len(hints) - 1))
    x = (canvas.width - used() - gap * (len(hints) - 1)) // 2
    for key, meaning in hints:
        x = canvas.put(canvas.put(x, 0, key, STRONG) + 1, 0, meaning, MUTED) + gap


_WORD = "TERMGAMES"
_COLORS = GREEN, GREEN, GREEN, GREEN, RED, GOLD, BLUE, PURPLE, RED
_PIXELS_WIDE = 47
_BOXES_WIDE = 53


def logo_width(look: Look) -> int:
    """The columns that the logo needs, to be more than a line of letters."""
    return _PIXELS_WIDE if look.pixels else _BOXES_WIDE


def draw_logo(canvas: Canvas) -> None:
    scale = min(canvas.width // _PIXELS_WIDE, 2 * canvas.height // 5, canvas.look.max_scale)
    if canvas.look.pixels and scale:
        draw_pixels(
            canvas, (canvas.width - scale * _PIXELS_WIDE) // 2, 0, lettering(_WORD, _COLORS, scale)
        )
        return
    boxed = canvas.width >= _BOXES_WIDE and canvas.height >= 3
    shapes = [("┌───┐", f"│ {letter} │", "└───┘") if boxed else (letter,) for letter in _WORD]
    pitch = len(shapes[0][0]) + 1
    x = (canvas.width - pitch * len(_WORD) + 1) // 2
    for index, (shape, color) in enumerate(zip(shapes, _COLORS, strict=True)):
        for y, line in enumerate(shape):
            canvas.put(x + index * pitch, y, line, Style(color, bold=True))
