"""The player's settings."""

from functools import partial

from termgames.drawing.canvas import Canvas
from termgames.drawing.style import PLAIN, PRIZE
from termgames.engine.options import C, Option
from termgames.i18n import _
from termgames.player.session import Session
from termgames.player.venue import LINK_MINUTES
from termgames.store.settings import CHALLENGES, SETTINGS
from termgames.text import wrap
from termgames.ui.screen import Navigation, Push
from termgames.ui.screens.common.header import page
from termgames.ui.screens.common.prompt import PromptScreen
from termgames.ui.screens.common.reading import ReadingScreen, Text
from termgames.ui.screens.common.rows import Row, RowsScreen
from termgames.ui.screens.settings.keys import KeysScreen


class SettingsScreen(RowsScreen):
    def make_rows(self) -> list[Row]:
        session = self.session
        name = Row(_("Name"), self._ask_name, session.name, note=_("the name beside your scores"))
        rows = [
            Row(
                _(option.label),
                partial(self._step, option, 1),
                option.show(session.setting(option)),
                partial(self._step, option),
                _(option.help),
            )
            for option in (*SETTINGS, *([CHALLENGES] if session.venue.shared else []))
        ]
        note = _("give any key another job, or pick a preset")
        rows.append(Row(_("Keys"), lambda: Push(KeysScreen(session)), note=note))
        note = _("play as yourself from another computer")
        link = [Row(_("Add an SSH key"), self._link, note=note)] if session.venue.shared else []
        return rows if session.is_guest else [name, *rows, *link]

    def draw(self, canvas: Canvas) -> None:
        self.draw_form(page(canvas, "termgames"), _("Settings"))

    def _link(self) -> Navigation:
        return Push(LinkScreen(self.session, self.session.venue.link_code(self.session.database)))

    def _ask_name(self) -> Navigation:
        session, hint = self.session, _("the name beside your scores")
        return Push(PromptScreen(session, _("Name"), hint, session.rename, session.name))

    def _step(self, option: Option[C], by: int) -> Navigation:
        self.session.change_setting(option, option.step(self.session.setting(option), by))
        self.refresh()
        return None


class LinkScreen(ReadingScreen):
    def __init__(self, session: Session, code: str) -> None:
        super().__init__(session, _("Settings"), _("Add an SSH key"))
        self._code = code

    def text(self, columns: int) -> Text:
        how = _(
            "Connect with the new key, and type this code in place of a name. "
            "It works once, for {minutes} minutes.",
            minutes=LINK_MINUTES,
        )
        return [
            *([(line, PLAIN)] for line in wrap(how, columns)),
            [],
            [(self._code.center(columns), PRIZE)],
        ]
