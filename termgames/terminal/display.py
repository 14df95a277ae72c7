"""Putting canvases on a curses screen."""

import curses
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from itertools import groupby
from operator import is_not, or_

from termgames.drawing.canvas import Canvas, Frame, Row
from termgames.drawing.style import BASIC_COLORS, BLACK, FULL_COLORS, Color, Look, Style
from termgames.text import COARSE_BLOCKS

_DEFAULT = -1
# The order is ANSI's. Windows numbers the colours differently.
_BY_NAME = {
    name: int(getattr(curses, f"COLOR_{name.upper()}"))
    for name in ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")
}
_TALL_ROWS = 30
_LARGE_FRAME_ROWS = 10  # A step changes fewer rows than this.
_NAMED_COLORS = 16  # The palette starts with the eight basic colours, and their bright forms.
_DIRECT_COLORS = 2**15
# Text in these colours would vanish on a light background, so it gets a black one.
_PALE = {_BY_NAME[name] for name in ("yellow", "white", "cyan", "green")}
_MAX_PAIRS = 256  # color_pair() can express this many on every ncurses.


class _OutOfPairs(Exception):
    pass


class Display:
    def __init__(self, bold_shifts_colors: bool = False, has_fine_blocks: bool = True) -> None:
        """Start curses.

        PDCurses needs `bold_shifts_colors`, as its bold sets a bit of any colour's number.
        """
        self._bold_shifts_colors = bold_shifts_colors
        self._has_fine_blocks = has_fine_blocks
        # A terminal is told when a large frame begins and ends, if it can be.
        self.synchronized: Callable[[], AbstractContextManager[None]] = nullcontext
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
            if FULL_COLORS <= curses.COLORS < _DIRECT_COLORS:
                self.colors = FULL_COLORS
            elif curses.COLORS >= BASIC_COLORS:
                self.colors = BASIC_COLORS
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
        old_rows = self._frame.update(canvas.strokes)
        try:
            changed = self._draw_changes(old_rows)
        except _OutOfPairs:  # Earlier screens have used them up.
            self._may_run_out = False
            self._start_afresh(canvas)
            changed = self._draw_changes(self._frame.update(canvas.strokes))
            self._may_run_out = True
        if len(old_rows) >= _LARGE_FRAME_ROWS:
            with self.synchronized():
                self.window.refresh()
        elif changed or self._frame is not frame:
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
                text = "".join(chars[x:end])
                if not self._has_fine_blocks:
                    text = text.translate(COARSE_BLOCKS)
                self.window.addstr(y, x, text, self._attribute(style))
                x = end
        except curses.error:
            return  # The bottom right cell is written, and raises.

    def _attribute(self, style: Style) -> int:
        if (attribute := self._attributes.get(style)) is None:
            attribute = self._new_attribute(style)
            self._attributes[style] = attribute
        return attribute

    def _new_attribute(self, style: Style) -> int:
        colors = self._frame.look.colors
        fg = self._number(style.fg)
        bg = self._number(style.bg)
        is_bold = style.bold
        is_reversed = style.reverse
        if is_reversed and is_bold:
            # PuTTY shows bold as a brighter colour, which on a reversed bar is grey on bright.
            is_bold = False
            if fg != _DEFAULT and bg == _DEFAULT:
                fg, bg = self._number(BLACK), fg
                is_reversed = False
        if colors == BASIC_COLORS and style.bg and fg == _BY_NAME["white"] and not is_reversed:
            is_bold = True  # Plain "white" is grey.
        if colors == BASIC_COLORS and bg == _DEFAULT and fg in _PALE and not is_reversed:
            bg = _BY_NAME["black"]
        if self._bold_shifts_colors and fg >= _NAMED_COLORS:
            is_bold = False
        attribute = self._pair(fg, bg) if colors else 0
        if is_bold:
            attribute |= curses.A_BOLD
        if is_reversed:
            attribute |= curses.A_REVERSE
        return attribute

    def _number(self, color: Color | None) -> int:
        look = self._frame.look
        if color is None or not look.colors:
            return _DEFAULT
        if look.colors < FULL_COLORS:
            return _BY_NAME.get(color.basic, _DEFAULT)
        safe = look.theme == "colorblind" and color.safe
        number = safe or color.full
        if number >= _NAMED_COLORS:
            return number
        is_bright, basic = divmod(number, BASIC_COLORS)
        return list(_BY_NAME.values())[basic] + BASIC_COLORS * is_bright

    def _pair(self, fg: int, bg: int) -> int:
        if (fg, bg) not in self._pairs:
            if len(self._pairs) >= min(_MAX_PAIRS, curses.COLOR_PAIRS):
                if self._may_run_out:
                    raise _OutOfPairs
                return 0
            curses.init_pair(len(self._pairs), fg, bg)
            self._pairs[fg, bg] = len(self._pairs)
        return curses.color_pair(self._pairs[fg, bg])
