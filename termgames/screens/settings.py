"""The player's settings."""

from functools import partial

from termgames.canvas import Canvas
from termgames.i18n import _
from termgames.options import Option
from termgames.screen import Move, Push
from termgames.screens.chrome import page
from termgames.screens.options import FORM_KEYS, draw_form
from termgames.screens.prompt import PromptScreen
from termgames.screens.rows import Row, RowsScreen
from termgames.store.settings import SETTINGS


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
            for option in SETTINGS
        ]
        return rows if session.is_guest else [name, *rows]

    def draw(self, canvas: Canvas) -> None:
        draw_form(page(canvas, "termgames", FORM_KEYS), self, _("Settings"))

    def _ask_name(self) -> Move:
        session, hint = self.session, _("the name beside your scores")
        return Push(PromptScreen(session, _("Name"), hint, session.rename, session.name))

    def _step(self, option: Option, by: int) -> Move:
        self.session.change_setting(option, option.step(self.session.setting(option), by))
        self.refresh()
        return None
