"""The title."""

from termgames.drawing.canvas import Canvas
from termgames.drawing.font import lettering
from termgames.drawing.pixels import draw_pixels
from termgames.drawing.style import BLUE, GOLD, GREEN, PURPLE, RED, Style

_WORD = "TERMGAMES"
_COLORS = GREEN, GREEN, GREEN, GREEN, RED, GOLD, BLUE, PURPLE, RED
_PIXELS_WIDE, _BOXES_WIDE = 47, 53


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
