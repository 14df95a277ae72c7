"""The parts that screens share: the header and the footer, the frame, the table and the logo."""

from collections.abc import Sequence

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
from termgames.text import fit, pad, width, wrap
from termgames.ui.screen import Controls

PAGE_SIZE = 80, 22  # A page keeps this size in a larger window, unless its content needs more.
TALLEST_PAGE = 44
WIDE_COLUMNS = 60  # From this width on, a frame has a margin of two columns.
ROOMY_ROWS = 18  # From this height on, a frame has a blank row at its top.
MOST_NOTE_ROWS = 3
MOST_HINTS = 5  # The help lists the keys that the footer leaves out.
LEAST_OWN_HINTS = 2  # The help's hint goes before these do.
LEAST_GAP = 2
COLUMN_GAP = 2


def header(
    canvas: Canvas, title: str, subtitle: str = "", corner: str = "", corner_style: Style = MUTED
) -> Canvas:
    """Draw the top row, and return the region below it."""
    row = canvas.region(0, 0, canvas.width, 1)
    row.draw_cached(_draw_header, title, subtitle, corner, corner_style)
    return canvas.region(0, 1, canvas.width, canvas.height - 1)


def page(canvas: Canvas, title: str, corner: str = "", rows: int = 0, columns: int = 0) -> Canvas:
    """Draw the top row, and return the region for a frame whose content takes that much."""
    body = header(canvas, title, corner=corner)
    around_content = 4 + MOST_NOTE_ROWS
    height = max(PAGE_SIZE[1], min(TALLEST_PAGE, rows + around_content))
    return body.middle(max(PAGE_SIZE[0], columns), height)


def frame(
    region: Canvas, heading: str, note: str = "", note_style: Style = MUTED, note_rows: int = 0
) -> Canvas:
    """Draw a box with a heading, and a note at its foot. Returns the region for its content.

    `note_rows` keeps that many rows for the note, so that the content does not jump as it changes.
    """
    margin = 2 if region.width >= WIDE_COLUMNS else 1
    inside = region.box(fit(heading, region.width - 6), margin=margin)
    lines = _note_lines(note, inside.width)
    note_rows = max(note_rows, len(lines))
    bottom = inside.height
    if note_rows:
        bottom -= note_rows + 1
        region.put(0, bottom + 1, f"├{'─' * (region.width - 2)}┤", MUTED)
        for y, line in enumerate(lines, bottom + 1):
            inside.put(0, y, line, note_style)
    top = int(region.height >= ROOMY_ROWS)
    return inside.region(0, top, inside.width, bottom - top)


def _note_lines(note: str, columns: int) -> Sequence[str]:
    """A note's lines. One that is too long for a frame's foot ends in dots."""
    lines = wrap(note[: 2 * MOST_NOTE_ROWS * columns], columns)
    if len(lines) <= MOST_NOTE_ROWS:
        return lines
    last = MOST_NOTE_ROWS - 1
    return *lines[:last], fit(" ".join(lines[last:]), columns)


def draw_empty(content: Canvas, what: str, how: str) -> None:
    """Say that there is nothing to show, and what to do about it."""
    rows = len(wrap(what, content.width)) + len(wrap(how, content.width))
    y = content.paragraph(max(0, (content.height - rows - 1) // 2), what, STRONG, centered=True)
    content.paragraph(y + (content.height > rows), how, MUTED, centered=True)


def table_lines(rows: Sequence[Sequence[str]], columns: int) -> list[str]:
    """Rows of cells as lines that wide. The first cell is aligned left, and the numbers right."""
    _labels, *number_columns = zip(*rows, strict=True)
    widths = [COLUMN_GAP + max(map(width, cells)) for cells in number_columns]
    label_width = max(0, columns - sum(widths))
    lines = []
    for label, *numbers in rows:
        cells = (
            " " * (room - width(cell)) + cell for cell, room in zip(numbers, widths, strict=True)
        )
        lines.append(fit(pad(fit(label, label_width), label_width) + "".join(cells), columns))
    return lines


def draw_footer(canvas: Canvas, controls: Controls, keymap: Keymap) -> None:
    commands = [control.command for control in controls if control.command.hint]
    canvas.region(0, canvas.height - 1, canvas.width, 1).draw_cached(_draw_hints, keymap, *commands)


def _draw_header(canvas: Canvas, title: str, subtitle: str, corner: str, style: Style) -> None:
    x = canvas.put(1, 0, title, ACCENT) + 2
    corner = fit(corner, canvas.width - 1 - x)
    corner_at = canvas.width - 1 - width(corner)
    if corner_at - x - 2 >= min(20, width(subtitle)):
        canvas.put(x, 0, fit(subtitle, corner_at - x - 2), MUTED)
    canvas.put(corner_at, 0, corner, style)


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
