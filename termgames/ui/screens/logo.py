"""The title."""

from termgames.drawing.canvas import Canvas
from termgames.drawing.style import BLUE, GOLD, GREEN, PURPLE, RED, Style

_LETTERS = {
    "T": ("▀▀█▀▀", "  █  ", "  ▀  "),
    "E": ("█▀▀▀", "█▀▀ ", "▀▀▀▀"),
    "R": ("█▀▀▄", "█▀█ ", "▀  ▀"),
    "M": ("█▄ ▄█", "█ ▀ █", "▀   ▀"),
    "G": ("▄▀▀▀", "█ ▀█", " ▀▀▀"),
    "A": ("▄▀▀▄", "█▀▀█", "▀  ▀"),
    "S": ("▄▀▀▀", " ▀▀▄", "▀▀▀ "),
}
_WORD = "TERMGAMES"
_COLORS = GREEN, GREEN, GREEN, GREEN, RED, GOLD, BLUE, PURPLE, RED


def draw_logo(canvas: Canvas) -> None:
    """Three rows high."""
    shapes = [("+---+", f"| {c} |", "+---+") if canvas.look.ascii else _LETTERS[c] for c in _WORD]
    x = (canvas.width - sum(len(shape[0]) + 1 for shape in shapes) + 1) // 2
    for shape, color in zip(shapes, _COLORS, strict=True):
        for y, line in enumerate(shape):
            canvas.put(x, y, line, Style(color))
        x += len(shape[0]) + 1
