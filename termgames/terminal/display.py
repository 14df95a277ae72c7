"""Putting canvases on a curses screen."""

import curses
from contextlib import suppress
from itertools import groupby
from operator import is_not, or_

from termgames.drawing.canvas import Canvas
from termgames.drawing.style import Color, Look, Style
from termgames.terminal.events import Click

_DEFAULT = -1
# In the usual order. Windows numbers them differently.
_BY_NAME = {
    name: int(getattr(curses, f"COLOR_{name.upper()}"))
    for name in ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")
}
_MAX_PAIRS = 256  # what color_pair() can express on every ncurses


class Display:
    def __init__(self) -> None:
        self.window = curses.initscr()
        curses.raw()  # Ctrl-S cannot freeze the game, and Ctrl-C arrives as a key
        curses.noecho()
        self.window.leaveok(True)
        self.colors = 0
        with suppress(curses.error):
            curses.curs_set(0)
        with suppress(curses.error):
            curses.start_color()
            curses.use_default_colors()
            # Direct-colour terminals read numbers above 7 as RGB, not as the palette.
            self.colors = 256 if 256 <= curses.COLORS < 2**15 else 8 if curses.COLORS >= 8 else 0
        self._shown = Canvas(0, 0, Look())
        self._corner = 0, 0
        self._attributes: dict[Style, int] = {}
        self._pairs = {(_DEFAULT, _DEFAULT): 0}

    def size(self) -> tuple[int, int]:
        rows, columns = self.window.getmaxyx()
        return columns, rows

    def forget(self) -> None:
        self._shown = Canvas(0, 0, Look())
        self.window.clearok(True)

    def show(self, canvas: Canvas) -> int:
        """Draw the rows that changed, and return how many cells did."""
        old = self._shown
        if (old.width, old.height, old.look) != (canvas.width, canvas.height, canvas.look):
            old = Canvas(canvas.width, canvas.height, canvas.look)
            columns, rows = self.size()
            self._corner = (columns - canvas.width) // 2, (rows - canvas.height) // 2
            self._attributes.clear()
            self.window.erase()
        self._shown = canvas
        changed = 0
        for y, (chars, styles) in enumerate(zip(canvas.chars, canvas.styles, strict=True)):
            if chars != old.chars[y] or styles != old.styles[y]:
                # By identity, which is much faster. Redrawing an equal cell sends nothing.
                new_char = map(is_not, chars, old.chars[y])
                differs = bytes(map(or_, new_char, map(is_not, styles, old.styles[y])))
                changed += differs.count(1)
                with suppress(curses.error):  # the bottom right cell is written, and then raises
                    self._draw_span(y, differs.find(1), differs.rfind(1) + 1)
        self.window.refresh()
        return changed

    def on_canvas(self, click: Click) -> Click:
        return Click(click.x - self._corner[0], click.y - self._corner[1])

    def _draw_span(self, y: int, x: int, stop: int) -> None:
        chars, (left, top) = self._shown.chars[y], self._corner
        if x and not chars[x]:
            x -= 1  # the second half of a wide character
        for style, run in groupby(self._shown.styles[y][x:stop]):
            end = x + len(list(run))
            self.window.addstr(top + y, left + x, "".join(chars[x:end]), self._attribute(style))
            x = end

    def _attribute(self, style: Style) -> int:
        if (attribute := self._attributes.get(style)) is None:
            attribute = curses.A_BOLD * style.bold | curses.A_REVERSE * style.reverse
            if self._shown.look.colors == 8 and style.bg and style.fg and style.fg.basic == "white":
                attribute |= curses.A_BOLD  # plain "white" is grey
            if self._shown.look.colors:
                attribute |= self._pair(self._number(style.fg), self._number(style.bg))
            self._attributes[style] = attribute
        return attribute

    def _number(self, color: Color | None) -> int:
        look = self._shown.look
        if color is None:
            return _DEFAULT
        if look.colors < 256:
            return _BY_NAME.get(color.basic, _DEFAULT)
        safe = look.theme == "colorblind" and color.safe
        number = safe or color.full
        return number if number >= 16 else list(_BY_NAME.values())[number % 8] + (number & 8)

    def _pair(self, fg: int, bg: int) -> int:
        if (fg, bg) not in self._pairs:
            if len(self._pairs) >= min(_MAX_PAIRS, curses.COLOR_PAIRS):
                return 0
            curses.init_pair(len(self._pairs), fg, bg)
            self._pairs[fg, bg] = len(self._pairs)
        return curses.color_pair(self._pairs[fg, bg])
