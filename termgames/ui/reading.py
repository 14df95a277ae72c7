"""Screens of text that scroll, such as the help."""

from abc import abstractmethod
from functools import lru_cache
from itertools import zip_longest

from termgames.drawing.canvas import Canvas
from termgames.drawing.style import ACCENT, MUTED, PLAIN, Style
from termgames.engine import keys
from termgames.i18n import N_, _
from termgames.session import Session
from termgames.text import pad, wrap
from termgames.ui.page import PAGE_SIZE, WIDE_COLUMNS, frame, page
from termgames.ui.screen import Controls, Pop, Screen

Text = list[list[tuple[str, Style]]]  # Text is a list of lines, each in styled parts.
_STEPS = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10}


class ReadingScreen(Screen):
    corner = ""
    note = ""  # The note stays at the frame's foot while the text scrolls.

    def __init__(self, session: Session, title: str, heading: str) -> None:
        super().__init__(session)
        self._title = title
        self._heading = heading
        self._first = 0
        self._hidden = 0
        self._wrapped = lru_cache(maxsize=1)(self.text)

    @abstractmethod
    def text(self, columns: int) -> Text: ...

    def controls(self) -> Controls:
        return [
            keys.UP_DOWN.each(self._scroll, N_("scroll") if self._hidden else ""),
            keys.PAGE.each(self._scroll, ""),
            keys.BACK.does(Pop),
            *(each.does(Pop, "") for each in (keys.LEAVE, keys.HELP, keys.CONFIRM)),
        ]

    def draw(self, canvas: Canvas) -> None:
        # The text is wrapped first, as the page grows with it.
        columns = min(PAGE_SIZE[0], canvas.width)
        margins = 6 if columns >= WIDE_COLUMNS else 4
        lines = self._wrapped(columns - margins)
        region = page(canvas, self._title, self.corner, rows=len(lines))
        content = frame(region, self._heading, self.note)
        self._hidden = max(0, len(lines) - content.height)
        self._first = max(0, min(self._first, self._hidden))
        for y, parts in enumerate(lines[self._first :][: content.height]):
            x = 0
            for text, style in parts:
                x = content.put(x, y, text, style)
        top = content.top - region.top
        if self._first:
            region.put(region.width - 1, top, "▲", MUTED)
        if self._first < self._hidden:
            region.put(region.width - 1, top + content.height - 1, "▼", MUTED)

    def _scroll(self, name: str) -> None:
        self._first += _STEPS[name]


class HelpScreen(ReadingScreen):
    """What a screen or a mode is for, and the keys that work there now."""

    def __init__(self, session: Session, title: str, about: str, controls: Controls) -> None:
        super().__init__(session, title, _("Help"))
        self._about = about
        self._commands = [each.command for each in controls]

    def text(self, columns: int) -> Text:
        lines: Text = [[(line, PLAIN)] for line in wrap(self._about, columns) if line]
        if lines:
            lines.append([])
        # A key that does what an earlier one does shares its line.
        meanings: dict[str, list[str]] = {}
        taken = {keys.HELP.bindings}
        for command in self._commands:
            if command.bindings not in taken and (command.help or command.hint):
                taken.add(command.bindings)
                captions = meanings.setdefault(_(command.help or command.hint), [])
                captions.append(self.session.keymap.captions(command))
        meanings[_("draw the screen again")] = ["Ctrl-L"]
        indent = 17 if columns >= WIDE_COLUMNS else 11
        for meaning, captions in meanings.items():
            left = wrap(" ".join(captions), indent - 1)
            right = wrap(meaning, columns - indent)
            for caption, words in zip_longest(left, right, fillvalue=""):
                lines.append([(pad(caption, indent), ACCENT), (words, PLAIN)])
        return lines
