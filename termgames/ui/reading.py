"""Screens of text that scroll, such as the help."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest

from termgames.drawing.canvas import Canvas
from termgames.drawing.style import ACCENT, MUTED, PLAIN, Style
from termgames.engine import keys
from termgames.engine.keys import GENERAL, GHOST, IN_A_ROUND, XRAY, Command
from termgames.engine.spec import GameSpec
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
        self._title, self._heading = title, heading
        self._first = self._hidden = 0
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
        columns, margin = min(MAX_WIDTH, body.width), 1 + (body.width >= 60)
        lines = [[], *self._wrapped(columns - 2 - 2 * margin), []]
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


_GENERAL = (
    N_("Pick a game and press Enter. The right arrow opens its modes and options."),
    N_(
        "Leave a round whenever you like: it is saved, and Continue brings it back. "
        "Every finished round can be watched again, from Scores or Replays."
    ),
    N_("The daily round is the same for everyone, and changes at midnight."),
)


class HelpScreen(ReadingScreen):
    def __init__(self, session: Session, spec: GameSpec | None = None) -> None:
        super().__init__(session, _(spec.title) if spec else "termgames", _("Help"))
        self._spec = spec

    def text(self, columns: int) -> Text:
        spec, lines = self._spec, Text()
        for paragraph in spec.help if spec else _GENERAL:
            lines += [*([(line, PLAIN)] for line in wrap(_(paragraph), columns)), []]
        has_ghosts = spec and any(mode.has_ghosts for mode in spec.modes)
        in_a_round = [c for c in IN_A_ROUND if c is not GHOST or has_ghosts]
        if spec and any(mode.code.xray for mode in spec.modes):
            in_a_round.insert(0, XRAY)
        shown = [*spec.keys, *in_a_round] if spec else GENERAL
        return lines + _key_lines(self.session, shown, columns)


class KeysHelpScreen(ReadingScreen):
    """The keys of one screen."""

    def __init__(self, session: Session, title: str, shown: Sequence[Command]) -> None:
        super().__init__(session, title, _("Help"))
        self._shown = shown

    def text(self, columns: int) -> Text:
        return _key_lines(self.session, self._shown, columns)


def _key_lines(session: Session, shown: Sequence[Command], columns: int) -> Text:
    meanings = [(session.keymap.captions(each), _(each.help or each.hint)) for each in shown]
    lines, indent = Text(), 17 if columns >= 60 else 11
    for captions, meaning in *meanings, ("Ctrl-L", _("draw the screen again")):
        both = zip_longest(
            wrap(captions, indent - 1), wrap(meaning, columns - indent), fillvalue=""
        )
        lines += [[(pad(left, indent), ACCENT), (right, PLAIN)] for left, right in both]
    return lines
