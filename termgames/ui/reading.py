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
from termgames.ui.page import page
from termgames.ui.screen import Controls, Pop, Screen

Text = list[list[tuple[str, Style]]]  # Text is a list of lines, each in styled parts.
MAX_WIDTH = 90
_STEPS = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10}


class ReadingScreen(Screen):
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
        body = page(canvas, self._title)
        columns = min(MAX_WIDTH, body.width)
        margin = 1 + (body.width >= 60)
        lines = self._wrapped(columns - 2 - 2 * margin)
        if body.height - 4 < len(lines) <= body.height - 2:
            lines = lines
        else:
            lines = [[], *lines, []]
        outside = body.middle(columns, len(lines) + 2)
        box = outside.box(self._heading, margin=margin)
        self._hidden = len(lines) - box.height
        self._first = max(0, min(self._first, self._hidden))
        for y, parts in enumerate(lines[self._first :][: box.height]):
            x = 0
            for text, style in parts:
                x = box.put(x, y, text, style)
        if self._first:
            outside.put(outside.width - 1, 1, "▲", MUTED)
        if self._first < self._hidden:
            outside.put(outside.width - 1, outside.height - 2, "▼", MUTED)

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
        indent = 17 if columns >= 60 else 11
        for meaning, captions in meanings.items():
            left = wrap(" ".join(captions), indent - 1)
            right = wrap(meaning, columns - indent)
            for caption, words in zip_longest(left, right, fillvalue=""):
                lines.append([(pad(caption, indent), ACCENT), (words, PLAIN)])
        return lines
