"""A terminal's screen as an image."""

from functools import cache

from PIL import Image, ImageDraw, ImageFont

CELL_WIDTH = 9
CELL_HEIGHT = 18
MARGIN = 8
DARK = "#d8d8d8", "#16181d"
LIGHT = "#202020", "#ffffff"
# xterm's palette, which pyte reports in hex, and names for the first sixteen.
_NAMED = {
    "black": "#000000", "red": "#cd3131", "green": "#0dbc79", "brown": "#c7a500",
    "blue": "#2472c8", "magenta": "#bc3fbc", "cyan": "#11a8cd", "white": "#e5e5e5",
    "brightgreen": "#5ff5a8", "brightcyan": "#5fe0f5", "brightwhite": "#ffffff",
    "brightblack": "#666666", "brightred": "#f14c4c", "brightbrown": "#f5f543",
    "brightyellow": "#f5f543",
}  # fmt: skip
# Terminals draw these to the cell's edges themselves: (left, top, right, bottom) in quarters.
_BLOCKS = {
    "█": (0, 0, 4, 4), "▀": (0, 0, 4, 2), "▄": (0, 2, 4, 4), "▆": (0, 1, 4, 4), "▂": (0, 3, 4, 4),
    "▌": (0, 0, 2, 4), "▖": (0, 2, 2, 4), "▘": (0, 0, 2, 2), "▗": (2, 2, 4, 4), "▝": (2, 0, 4, 2),
    "▐": (2, 0, 4, 4),
}  # fmt: skip
_LINES = {
    "─": "lr", "│": "ud", "┌": "rd", "┐": "ld", "└": "ru", "┘": "lu", "┼": "lrud",
    "├": "udr", "┤": "udl", "┬": "lrd", "┴": "lru",
}  # fmt: skip


@cache
def _font(bold):
    return ImageFont.truetype(f"DejaVuSansMono{'-Bold' * bold}.ttf", 15)


def render(screen, theme=DARK):
    size = screen.columns * CELL_WIDTH + 2 * MARGIN, screen.lines * CELL_HEIGHT + 2 * MARGIN
    image = Image.new("RGB", size, theme[1])
    pen = ImageDraw.Draw(image)
    for row in range(screen.lines):
        for column in range(screen.columns):
            corner = MARGIN + column * CELL_WIDTH, MARGIN + row * CELL_HEIGHT
            _draw_cell(pen, *corner, screen.buffer[row][column], theme)
    return image


def _draw_cell(pen, x, y, cell, theme):
    ink, paper = (
        default if color == "default" else _NAMED.get(color) or _NAMED.get(color[6:], f"#{color}")
        for color, default in zip((cell.fg, cell.bg), theme, strict=True)
    )
    if cell.reverse:
        ink, paper = paper, ink
    xs, ys = (
        [at + side * n // 4 for n in range(5)] for at, side in ((x, CELL_WIDTH), (y, CELL_HEIGHT))
    )
    pen.rectangle((x, y, xs[4] - 1, ys[4] - 1), paper)
    if cell.data in _BLOCKS:
        left, top, right, bottom = _BLOCKS[cell.data]
        pen.rectangle((xs[left], ys[top], xs[right] - 1, ys[bottom] - 1), ink)
    elif cell.data in _LINES:
        ends = {"l": (x, ys[2]), "r": (xs[4], ys[2]), "u": (xs[2], y), "d": (xs[2], ys[4])}
        for end in _LINES[cell.data]:
            pen.line(((xs[2], ys[2]), ends[end]), ink)
    elif cell.data.strip():
        pen.text((x, y), cell.data, ink, _font(cell.bold))
