"""What every screen draws on, and the frame that keeps it from one drawing to the next."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import lru_cache
from itertools import compress
from operator import ne
from unicodedata import east_asian_width

from termgames.drawing.style import MUTED, PLAIN, STRONG, Charset, Look, Style
from termgames.text import LOOK_ALIKES, cells, to_ascii, width, wrap

# Few of the Linux console's fonts have the characters on the left.
_ON_THE_CONSOLE = str.maketrans("◄►○●▓▀▄♥", "◀▶o•▒■■♦")
# A stroke is a run of cells on one row: its row, its first column, its characters and its styles.
Stroke = tuple[int, int, Sequence[str], Sequence[Style]]
Row = tuple[list[str], list[Style]]


class Motion:
    """How the picture goes on by itself after a frame. Its times are real milliseconds."""

    def __init__(self) -> None:
        self.now = 0
        self.is_smooth = False
        self.has_effects = False
        self.pace: float = 0  # Each real millisecond is worth this much game time.
        self.redraw_at: int | None = None  # An effect needs a whole new frame at this time.
        # At `glide_at`, `glide` is called with the time. It changes the strokes of what moves.
        self.glide_at: int | None = None
        self.glide: Callable[[int], None] = lambda now: None

    def redraw_in(self, ms: float) -> None:
        at = self.now + max(1, round(ms))
        self.redraw_at = min(at, self.redraw_at or at)

    def phase(self, age: int, ms: int, phases: int) -> int:
        """How many phases of an effect have passed, each of that length. It asks for the next."""
        if not (self.has_effects and 0 <= age < ms * phases):
            return phases
        self.redraw_in(ms - age % ms)
        return age // ms


class Canvas:
    """A whole frame, or a region of one. Drawing on it adds to the frame's list of strokes."""

    __slots__ = (
        "_cached_strokes",
        "_kept_for",
        "_regions",
        "height",
        "hotspots",
        "left",
        "look",
        "motion",
        "strokes",
        "top",
        "width",
    )

    def __init__(self, width: int, height: int, look: Look) -> None:
        self.left = 0
        self.top = 0
        self.width = width
        self.height = height
        self.look = look
        self.strokes: list[Stroke] = []
        self.motion = Motion()
        # A hotspot says what a click on its cell does.
        self.hotspots: dict[tuple[int, int], Callable[[], object]] = {}
        self._regions: dict[tuple[int, int, int, int], Canvas] = {}
        self._cached_strokes: list[Stroke] = []
        self._kept_for: object = None

    def clear(self) -> None:
        """Start the next frame."""
        self.strokes.clear()
        self.hotspots.clear()
        self.motion.redraw_at = None
        self.motion.glide_at = None

    def region(self, x: int, y: int, width: int, height: int) -> Canvas:
        """A part of this canvas. The same part is the same object in every frame."""
        if (part := self._regions.get((x, y, width, height))) is None:
            part = self._regions[x, y, width, height] = Canvas(0, 0, self.look)
            part.strokes = self.strokes
            part.hotspots = self.hotspots
            part.motion = self.motion
            x, y = max(0, x), max(0, y)
            part.left, part.top = self.left + x, self.top + y
            part.width = max(0, min(width, self.width - x))
            part.height = max(0, min(height, self.height - y))
        return part

    def row_above(self) -> Canvas:
        """The row just above this region, which is usually the header."""
        row = self.region(0, -1, self.width, 1)
        row.top = max(0, self.top - 1)
        return row

    def middle(self, width: int, height: int) -> Canvas:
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
        shown = cells_in(text, self.look.charset)
        end = x + len(shown)
        if x < 0 or end > self.width:
            shown = shown[max(0, -x) : max(0, self.width - x)]
        if shown and 0 <= y < self.height:
            row = self.top + y
            start = self.left + max(0, x)
            self.strokes.append((row, start, shown, (style,) * len(shown)))
            if click:
                self.hotspots.update({(start + n, row): click for n in range(len(shown))})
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

    def box(self, title: str = "", style: Style = MUTED, margin: int = 1) -> Canvas:
        """Draw an empty box over the whole region, and return its inside."""
        self.draw_cached(_draw_box, title, style)
        return self.region(1 + margin, 1, self.width - 2 - 2 * margin, self.height - 2)

    def draw_cached(self, draw: Callable[..., object], *arguments: Hashable) -> None:
        """Fill this region with what `draw(canvas, *arguments)` draws, and cache that."""
        if self._kept_for != (draw, arguments):
            rows = _drawn(self.width, self.height, self.look, draw, arguments)
            self._cached_strokes = [(self.top + y, self.left, *row) for y, row in rows.items()]
            self._kept_for = draw, arguments
        self.strokes += self._cached_strokes

    def put_cells(self, x: int, y: int, chars: Sequence[str], styles: Sequence[Style]) -> None:
        """Write cells that are ready to show, each in a style of its own."""
        inside = slice(max(0, -x), max(0, self.width - x))
        if 0 <= y < self.height and chars[inside]:
            self.strokes.append(
                (self.top + y, self.left + max(0, x), chars[inside], styles[inside])
            )


@lru_cache(maxsize=256)
def cells_in(text: str, charset: Charset) -> tuple[str, ...]:
    """The cells of a text, as a terminal with that character set can show them."""
    if charset == "full":
        return cells(text)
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


@lru_cache(maxsize=32)
def _drawn(
    width: int,
    height: int,
    look: Look,
    draw: Callable[..., object],
    arguments: tuple[Hashable, ...],
) -> dict[int, Row]:
    canvas = Canvas(width, height, look)
    draw(canvas, *arguments)
    return paint(canvas.strokes, height, width)


def _draw_box(canvas: Canvas, title: str, style: Style) -> None:
    inside = canvas.width - 2
    canvas.put(0, 0, f"┌{'─' * inside}┐", style)
    sides = cells_in(f"│{' ' * inside}│", canvas.look.charset), (style, *[PLAIN] * inside, style)
    for y in range(1, canvas.height - 1):
        canvas.put_cells(0, y, *sides)
    canvas.put(0, canvas.height - 1, f"└{'─' * inside}┘", style)
    if title:
        canvas.put(2, 0, f" {title} ", STRONG)


def paint(strokes: Iterable[Stroke], height: int, width: int) -> dict[int, Row]:
    """Every row as the strokes leave it, with later strokes on top of earlier ones."""
    return {y: _painted_row(own, width) for y, own in enumerate(_by_row(strokes, height))}


def _by_row(strokes: Iterable[Stroke], height: int) -> list[list[Stroke]]:
    rows: list[list[Stroke]] = [[] for _row in range(height)]
    for stroke in strokes:
        rows[stroke[0]].append(stroke)
    return rows


def _painted_row(strokes: Iterable[Stroke], width: int) -> Row:
    row = [" "] * width, [PLAIN] * width
    for _y, x, chars, styles in strokes:
        end = x + len(chars)
        row[0][x:end] = chars
        row[1][x:end] = styles
    return row


class Frame:
    """The cells of the whole screen, kept so that a frame costs only as much as it changes.

    Screens draw everything in every frame, but drawing only lists strokes. The rows whose strokes
    are those of the last frame are not looked at again.
    """

    def __init__(self, width: int, height: int, look: Look) -> None:
        self.width = width
        self.height = height
        self.look = look
        self.rows = paint((), height, width)
        self._strokes_by_row = _by_row((), height)

    def update(self, strokes: list[Stroke]) -> dict[int, Row]:
        """Take the next frame's strokes. Returns the rows that may have changed, as they were."""
        by_row = _by_row(strokes, self.height)
        touched = compress(range(self.height), map(ne, by_row, self._strokes_by_row))
        before = {y: self.rows[y] for y in touched}
        for y in before:
            self.rows[y] = _painted_row(by_row[y], self.width)
        self._strokes_by_row = by_row
        return before
