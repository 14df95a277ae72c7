"""Giving the keys other jobs."""

from collections.abc import Callable
from functools import partial

from termgames.drawing.canvas import Canvas
from termgames.drawing.style import ACCENT, BAD, MUTED
from termgames.engine import keys
from termgames.engine.keys import Binding
from termgames.errors import BadInput
from termgames.i18n import N_, _
from termgames.player.keymap import PRESETS, Keymap, caption
from termgames.player.session import Session
from termgames.text import sentence
from termgames.ui.commands import every_binding
from termgames.ui.screen import Controls, Navigation, Pop, Push, Screen
from termgames.ui.screens.common.header import page
from termgames.ui.screens.common.rows import Row, RowsScreen, grouped, preset_row


class KeysScreen(RowsScreen):
    def make_rows(self) -> list[Row]:
        preset = next((name for name in PRESETS if PRESETS[name] == self.session.keymap.custom), "")
        note = _("The arrows, Enter and Esc always work, whatever you choose here.")
        bindings = [each for each in every_binding(self.session.games.values()) if each.keys]
        rows = [self._row(binding) for binding in bindings]
        return grouped(
            [preset_row(_("Preset"), note, list(PRESETS), preset, self._pick_preset)], rows
        )

    def draw(self, canvas: Canvas) -> None:
        self.draw_form(page(canvas, _("Settings")), _("Keys"))

    def _row(self, binding: Binding) -> Row:
        spec = self.session.games.get(binding.scope)
        note = _("Only in {game}.", game=_(spec.title)) + " " if spec else ""
        return Row(
            sentence(_(binding.label)),
            lambda: Push(CaptureScreen(self.session, binding, partial(self._rebind, binding))),
            " ".join(map(caption, self.session.keymap.keys(binding))),
            note=note + _("Press Enter, and then the new key."),
        )

    def _pick_preset(self, name: str) -> Navigation:
        self.session.change_keymap(Keymap(PRESETS[name]))
        self.refresh()
        return None

    def _rebind(self, binding: Binding, key: str) -> None:
        others = every_binding(self.session.games.values())
        self.session.change_keymap(self.session.keymap.rebound(binding, key, others))


class CaptureScreen(Screen):
    overlay = typing = True

    def __init__(self, session: Session, binding: Binding, take: Callable[[str], None]) -> None:
        super().__init__(session)
        self._binding, self._take = binding, take
        self._error = ""

    def controls(self) -> Controls:
        return [keys.BACK.does(Pop, N_("cancel"))]

    def typed(self, key: str) -> Navigation:
        try:
            self._take(key)
        except BadInput as error:
            self._error = str(error)
            return None
        return Pop()

    def draw(self, canvas: Canvas) -> None:
        box = canvas.middle(38, 8).box(sentence(_(self._binding.label)), ACCENT, margin=2)
        box.paragraph(1, _("Press the new key."))
        box.paragraph(3, self._error, BAD if self._error else MUTED)
