"""The header and footer of every screen."""

from termgames.drawing.canvas import Canvas
from termgames.drawing.style import ACCENT, MUTED, STRONG
from termgames.engine.view import KeyHints
from termgames.i18n import N_, _
from termgames.text import fit, width

BACK = "Esc", N_("back")
HELP = "?", N_("help")


def page(
    canvas: Canvas, title: str, keys: KeyHints, subtitle: str = "", corner: str = ""
) -> Canvas:
    """Draw a header and a footer, and return the region between them."""
    x = canvas.put(1, 0, title, ACCENT) + 2
    corner_at = canvas.width - 1 - width(corner)
    canvas.put(x, 0, fit(subtitle, corner_at - x - 2), MUTED)
    canvas.put(corner_at, 0, corner, MUTED)
    footer(canvas, keys)
    return canvas.region(0, 1, canvas.width, canvas.height - 2)


def footer(canvas: Canvas, keys: KeyHints) -> None:
    canvas.region(0, canvas.height - 1, canvas.width, 1).stamp(_draw_hints, *keys)


def _draw_hints(canvas: Canvas, *keys: tuple[str, str]) -> None:
    hints = [(_(key), _(meaning)) for key, meaning in keys]
    used = sum(len(key) + 1 + len(meaning) for key, meaning in hints)
    gap = max(1, min(3, (canvas.width - used) // max(1, len(hints) - 1)))
    x = (canvas.width - used - gap * (len(hints) - 1)) // 2
    for key, meaning in hints:
        x = canvas.put(canvas.put(x, 0, key, STRONG) + 1, 0, meaning, MUTED) + gap
