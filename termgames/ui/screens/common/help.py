"""The help page: a game's own, or the general one."""

from collections.abc import Sequence
from itertools import zip_longest

from termgames.drawing.style import ACCENT, PLAIN
from termgames.engine.keys import Command
from termgames.engine.spec import GameSpec
from termgames.i18n import N_, _
from termgames.player.session import Session
from termgames.text import pad, wrap
from termgames.ui import commands
from termgames.ui.screens.common.reading import ReadingScreen, Text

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
        in_a_round = [c for c in commands.IN_A_ROUND if c is not commands.GHOST or has_ghosts]
        if spec and any(mode.code.xray for mode in spec.modes):
            in_a_round.insert(0, commands.XRAY)
        shown = [*spec.keys, *in_a_round] if spec else commands.GENERAL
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
    for keys, meaning in *meanings, ("Ctrl-L", _("draw the screen again")):
        both = zip_longest(wrap(keys, indent - 1), wrap(meaning, columns - indent), fillvalue="")
        lines += [[(pad(left, indent), ACCENT), (right, PLAIN)] for left, right in both]
    return lines
