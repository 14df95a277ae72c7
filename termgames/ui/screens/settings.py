"""The player's settings."""

from functools import partial

from termgames.drawing.canvas import Canvas
from termgames.engine.options import Option
from termgames.i18n import _
from termgames.store.settings import SETTINGS
from termgames.ui.screen import Navigation, Push
from termgames.ui.screens.chrome import page
from termgames.ui.screens.key_settings import KeysScreen
from termgames.ui.screens.prompt import PromptScreen
from termgames.ui.screens.rows import Row, RowsScreen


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
        note = _("give any key another job, or pick a preset")
        rows.append(Row(_("Keys"), lambda: Push(KeysScreen(session)), note=note))
        return rows if session.is_guest else [name, *rows]

    def draw(self, canvas: Canvas) -> None:
        self.draw_form(page(canvas, "termgames"), _("Settings"))

    def _ask_name(self) -> Navigation:
        session, hint = self.session, _("the name beside your scores")
        return Push(PromptScreen(session, _("Name"), hint, session.rename, session.name))

    def _step(self, option: Option, by: int) -> Navigation:
        self.session.change_setting(option, option.step(self.session.setting(option), by))
        self.refresh()
        return None
