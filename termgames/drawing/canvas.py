"""A grid of styled characters that clips: what every screen draws on."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from unicodedata import east_asian_width

from termgames.drawing.style import MUTED, PLAIN, STRONG, Charset, Look, Style
from termgames.text import LOOK_ALIKES, cells, to_ascii, width, wrap

# Few of the Linux console's fonts have the characters on the left.
_ON_THE_CONSOLE = str.maketrans("◄►○●▓▀▄♥", "◀▶o•▒■■♦")


class Canvas:
    """A whole frame, or a region that shares the frame's cells."""

    __slots__ = ("chars", "height", "hotspots", "left", "look", "styles", "top", "width")

    def __init__(self, width: int, height: int, look: Look) -> None:
        self.left = self.top = 0
        self.width, self.height, self.look = width, height, look
        self.chars = [[" "] * width for _ in range(height)]
        self.styles = [[PLAIN] * width for _ in range(height)]
        # These say what a click on a cell does.
        self.hotspots: dict[tuple[int, int], Callable[[], object]] = {}

    def region(self, x: int, y: int, width: int, height: int) -> "Canvas":
        part = Canvas.__new__(Canvas)
        part.look = self.look
        part.chars, part.styles, part.hotspots = self.chars, self.styles, self.hotspots
        x, y = max(0, x), max(0, y)
        part.left, part.top = self.left + x, self.top + y
        part.width = max(0, min(width, self.width - x))
        part.height = max(0, min(height, self.height - y))
        return part

    def middle(self, width: int, height: int) -> "Canvas":
        return self.region((self.width - width) // 2, (self.height - height) // 2, width, height)

    def put(
        self,
        x: int,
        y: int,
        text: str,
        style: Style = PLAIN,
        click: Callable[[], object] | None = None,
    ) -> int:
        """Write text, and return the column after it."""
        shown = cells(text) if self.look.charset == "full" else _cells_in(text, self.look.charset)
        end = x + len(shown)
        if x < 0 or end > self.width:
            shown = shown[max(0, -x) : max(0, self.width - x)]
        if shown and 0 <= y < self.height:
            row, start = self.top + y, self.left + max(0, x)
            stop = start + len(shown)
            self.chars[row][start:stop] = shown
            self.styles[row][start:stop] = (style,) * len(shown)
            if click:
                self.hotspots.update({(column, row): click for column in range(start, stop)})
        return end

    def center(self, y: int, text: str, style: Style = PLAIN) -> None:
        self.put((self.width - width(text)) // 2, y, text, style)

    def bar(self, y: int, text: str, style: Style) -> None:
        """Write centred text on a full row of its style."""
        self.put(0, y, " " * self.width, style)
        self.center(y, text, style)

    def pair(self, y: int, label: str, value: object, style: Style = STRONG) -> None:
        """Write a label at the left edge, and its value at the right."""
        text = str(value)
        after = self.put(0, y, label)
        self.put(max(after + 1, self.width - width(text)), y, text, style)

    def paragraph(self, y: int, text: str, style: Style = PLAIN, centered: bool = False) -> int:
        """Write wrapped text, and return the row after it."""
        for line in wrap(text, max(1, self.width)):
            self.put((self.width - width(line)) // 2 if centered else 0, y, line, style)
            y += 1
        return y

    def frame(self, title: str = "", style: Style = MUTED, margin: int = 1) -> "Canvas":
        """Draw an empty box over the whole region, and return its inside."""
        self.draw_cached(_draw_box, title, style)
        return self.region(1 + margin, 1, self.width - 2 - 2 * margin, self.height - 2)

    def draw_cached(self, draw: Callable[..., object], *arguments: Hashable) -> None:
        """Fill this region with what `draw(canvas, *arguments)` draws, and cache that."""
        self.paste(_drawn(self.width, self.height, self.look, draw, arguments))

    def paste(self, source: "Canvas", x: int = 0, y: int = 0) -> None:
        """Fill this region from a whole canvas, starting at the source's (x, y)."""
        columns = min(self.width, source.width - x)
        here, there = slice(self.left, self.left + columns), slice(x, x + columns)
        for row in range(min(self.height, source.height - y)):
            self.chars[self.top + row][here] = source.chars[y + row][there]
            self.styles[self.top + row][here] = source.styles[y + row][there]


@lru_cache(maxsize=128)
def _cells_in(text: str, charset: Charset) -> tuple[str, ...]:
    if charset == "console":
        return cells(text.translate(_ON_THE_CONSOLE))
    shown = cells(text)
    if charset == "ascii":
        return tuple(to_ascii(cell[:1]) or " " for cell in shown)
    return tuple(to_ascii(cell[0]) if _may_be_wide(cell) else cell for cell in shown)


def _may_be_wide(cell: str) -> bool:
    """Whether a character may be two columns wide, and has an ASCII stand-in.

    Without a stand-in it is kept: a Cyrillic name is better crooked than lost.
    """
    unsure = cell in LOOK_ALIKES or (cell != "" and east_asian_width(cell[0]) == "A")
    return unsure and to_ascii(cell[0]) != "?"


def scrolled(first: int, cursor: int, visible: int, total: int) -> int:
    """The first row to show of a list, moved no more than the cursor requires."""
    return max(0, min(max(first, cursor - visible + 1), cursor, total - visible))


@lru_cache(maxsize=48)
def _drawn(
    width: int,
    height: int,
    look: Look,
    draw: Callable[..., object],
    arguments: tuple[Hashable, ...],
) -> Canvas:
    canvas = Canvas(width, height, look)
    draw(canvas, *arguments)
    return canvas


def _draw_box(canvas: Canvas, title: str, style: Style) -> None:
    inside = canvas.width - 2
    canvas.put(0, 0, f"┌{'─' * inside}┐", style)
    for y in range(1, canvas.height - 1):
        canvas.put(0, y, "│", style)
        canvas.put(inside + 1, y, "│", style)
    canvas.put(0, canvas.height - 1, f"└{'─' * inside}┘", style)
    if title:
        canvas.put(2, 0, f" {title} ", STRONG)
