"""Putting canvases on a curses screen."""

import curses
from contextlib import suppress
from itertools import groupby
from operator import is_not, or_

from termgames.drawing.canvas import Canvas, Frame, Row
from termgames.drawing.style import Color, Look, Style

_DEFAULT = -1
# The order is ANSI's. Windows numbers the colours differently.
_BY_NAME = {
    name: int(getattr(curses, f"COLOR_{name.upper()}"))
    for name in ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")
}
_TALL_ROWS = 30
_MAX_PAIRS = 256  # color_pair() can express this many on every ncurses.


class _OutOfPairs(Exception):
    pass


class Display:
    def __init__(self, bold_shifts_colors: bool = False) -> None:
        """Start curses.

        PDCurses needs `bold_shifts_colors`, as its bold sets a bit of any colour's number.
        """
        self._bold_shifts_colors = bold_shifts_colors
        self.window = curses.initscr()
        curses.raw()  # Ctrl-S cannot freeze the game, and Ctrl-C arrives as a key.
        curses.noecho()
        self.window.leaveok(True)  # noqa: FBT003
        self.colors = 0
        with suppress(curses.error):
            curses.curs_set(0)
        with suppress(curses.error):
            curses.start_color()
            curses.use_default_colors()
            # Direct-colour terminals read numbers above 7 as RGB, not as the palette.
            if 256 <= curses.COLORS < 2**15:
                self.colors = 256
            elif curses.COLORS >= 8:
                self.colors = 8
            else:
                self.colors = 0
        self._frame = Frame(0, 0, Look())
        self._may_run_out = True
        self._attributes: dict[Style, int] = {}
        self._pairs = {(_DEFAULT, _DEFAULT): 0}

    def size(self) -> tuple[int, int]:
        rows, columns = self.window.getmaxyx()
        return columns, rows

    def forget(self) -> None:
        self._frame = Frame(0, 0, Look())
        self.window.clearok(True)  # noqa: FBT003

    def show(self, canvas: Canvas) -> int:
        """Draw the cells that changed, and return how many did."""
        frame = self._frame
        if (frame.width, frame.height, frame.look) != (canvas.width, canvas.height, canvas.look):
            self._start_afresh(canvas)
        try:
            changed = self._draw_changes(self._frame.update(canvas.strokes))
        except _OutOfPairs:  # Earlier screens have used them up.
            self._may_run_out = False
            self._start_afresh(canvas)
            changed = self._draw_changes(self._frame.update(canvas.strokes))
            self._may_run_out = True
        if changed or self._frame is not frame:
            self.window.refresh()
        return changed

    def _start_afresh(self, canvas: Canvas) -> None:
        self._frame = Frame(canvas.width, canvas.height, canvas.look)
        self._attributes.clear()
        if len(self._pairs) > 1:
            self._pairs = {(_DEFAULT, _DEFAULT): 0}
            self.window.clearok(True)  # noqa: FBT003
        self.window.erase()

    def _draw_changes(self, old_rows: dict[int, Row]) -> int:
        frame = self._frame
        changed = 0
        for y, (old_chars, old_styles) in old_rows.items():
            chars, styles = frame.rows[y]
            # Cells are compared by identity, which is fast. Redrawing an equal cell sends nothing.
            differs = bytes(
                map(or_, map(is_not, chars, old_chars), map(is_not, styles, old_styles))
            )
            if (first := differs.find(1)) >= 0:
                changed += differs.count(1)
                self._draw_span(y, first, differs.rfind(1) + 1)
            if frame.height > _TALL_ROWS and len(old_rows) < frame.height // 2:
                # ncurses compares rows without their colours, so on a board of pixels it would
                # scroll rows that only look alike, and then repaint them whole.
                self.window.refresh()
        return changed

    def _draw_span(self, y: int, x: int, stop: int) -> None:
        chars, styles = self._frame.rows[y]
        if x and not chars[x]:
            x -= 1  # The span starts on the second half of a wide character.
        try:
            for style, run in groupby(styles[x:stop]):
                end = x + len(list(run))
                self.window.addstr(y, x, "".join(chars[x:end]), self._attribute(style))
                x = end
        except curses.error:
            return  # The bottom right cell is written, and raises.

    def _attribute(self, style: Style) -> int:
        if (attribute := self._attributes.get(style)) is None:
            colors = self._frame.look.colors
            bold = style.bold
            fg, bg = (self._number(c) if colors else _DEFAULT for c in (style.fg, style.bg))
            if colors == 8 and style.bg and fg == _BY_NAME["white"]:
                bold = True  # Plain "white" is grey.
            if colors == 8 and bg == _DEFAULT and fg in (_BY_NAME["yellow"], _BY_NAME["white"]):
                bg = _BY_NAME["black"]  # Otherwise it would vanish on a light background.
            if self._bold_shifts_colors and fg >= 16:
                bold = False
            attribute = (curses.A_BOLD if bold else 0) | (curses.A_REVERSE if style.reverse else 0)
            self._attributes[style] = attribute = attribute | (colors and self._pair(fg, bg))
        return attribute

    def _number(self, color: Color | None) -> int:
        look = self._frame.look
        if color is None:
            return _DEFAULT
        if look.colors < 256:
            return _BY_NAME.get(color.basic, _DEFAULT)
        safe = look.theme == "colorblind" and color.safe
        number = safe or color.full
        if number >= 16:
            return number
        return list(_BY_NAME.values())[number % 8] + (number & 8)

    def _pair(self, fg: int, bg: int) -> int:
        if (fg, bg) not in self._pairs:
            if len(self._pairs) >= min(_MAX_PAIRS, curses.COLOR_PAIRS):
                if self._may_run_out:
                    raise _OutOfPairs
                return 0
            curses.init_pair(len(self._pairs), fg, bg)
            self._pairs[fg, bg] = len(self._pairs)
        return curses.color_pair(self._pairs[fg, bg])
