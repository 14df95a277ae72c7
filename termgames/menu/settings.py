"""The player's settings, and giving the keys other jobs."""

from collections.abc import Callable
from functools import partial

from termgames.drawing.canvas import Canvas
from termgames.drawing.style import ACCENT, BAD, MUTED, PLAIN, PRIZE
from termgames.engine import keys
from termgames.engine.keys import Binding
from termgames.engine.options import C, Option
from termgames.errors import BadInput
from termgames.i18n import N_, _
from termgames.session import Session
from termgames.session.keymap import PRESETS, Keymap, caption, every_binding
from termgames.session.venue import LINK_MINUTES
from termgames.store.settings import CHALLENGES, SETTINGS
from termgames.text import sentence, wrap
from termgames.ui.dialogs import PromptScreen
from termgames.ui.reading import ReadingScreen, Text
from termgames.ui.rows import Row, RowsScreen, grouped, preset_row
from termgames.ui.screen import Controls, Navigation, Pop, Push, Screen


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
        self.draw_page(canvas, _("Settings"), _("Keys"))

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
    overlay = True
    typing = True

    def __init__(self, session: Session, binding: Binding, take: Callable[[str], None]) -> None:
        super().__init__(session)
        self._binding = binding
        self._take = take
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
        if session.venue.shared:
            link = Row(_("Add an SSH key"), self._link, note=note)
        else:
            link = Row(_("Another computer"), self._other_computer, note=note)
        return rows if session.is_guest else [name, *rows, link]

    def draw(self, canvas: Canvas) -> None:
        self.draw_page(canvas, "termgames", _("Settings"))

    def _other_computer(self) -> Navigation:
        from termgames.sharing.link_screen import OtherComputerScreen

        return Push(OtherComputerScreen(self.session))

    def _link(self) -> Navigation:
        return Push(LinkScreen(self.session, self.session.venue.link_code(self.session.database)))

    def _ask_name(self) -> Navigation:
        session = self.session
        hint = _("the name beside your scores")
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
