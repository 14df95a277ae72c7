"""A game's own menu: its modes, and the way to its options."""

from functools import partial

from termgames.drawing.canvas import Canvas
from termgames.drawing.style import STRONG
from termgames.engine.mode import Mode
from termgames.engine.spec import GameSpec
from termgames.i18n import N_, _
from termgames.player import progress
from termgames.player.session import Session
from termgames.ui.commands import OPTIONS
from termgames.ui.screen import Controls, Navigation, Push
from termgames.ui.screens.common.header import header
from termgames.ui.screens.common.rows import Row, RowsScreen, grouped, preset_row
from termgames.ui.screens.course.map import CourseScreen
from termgames.ui.screens.menu import previews
from termgames.ui.screens.menu.options import OptionsScreen
from termgames.ui.screens.menu.previews import Preview, draw_preview
from termgames.ui.screens.menu.quick_start import play_at_once

LIST_WIDTH, TWO_COLUMNS = 36, 76


class ModesScreen(RowsScreen):
    choose_hint = N_("play")

    def __init__(self, session: Session, spec: GameSpec, shows_more: bool = False) -> None:
        super().__init__(session, help_on=spec)
        self._spec, self._shows_more = spec, shows_more
        self._extras = {_(mode.label): mode for mode in spec.modes if mode.is_extra}
        self._modes = self._extras if shows_more else previews.first_list(spec)
        current = previews.name_in_menu(spec.mode_of(session.choices(spec)))
        self.cursor = list(self._modes).index(current) if current in self._modes else 0

    def make_rows(self) -> list[Row]:
        spec, session = self._spec, self.session
        self._previews: dict[int, Preview] = {}
        modes = [
            Row(
                name,
                partial(self._play, mode),
                progress.short_summary(session, spec, mode),
                note=_("Learn the game, one idea at a time, for stars.")
                if mode.course
                else _(mode.note),
                style=STRONG,
            )
            for name, mode in self._modes.items()
        ]
        if self._extras and not self._shows_more:
            note = ", ".join([*self._extras, _("Options")]) + "."
            more = Row(_("More"), lambda: Push(ModesScreen(session, spec, True)), note=note)
            return grouped(modes, [more])
        options = Row(
            _("Options"), self._options, note=_("Change the board, the pace or the seed.")
        )
        return grouped(modes, [*self._preset_row(), options])

    def more_controls(self) -> Controls:
        return [OPTIONS.does(self._options)]

    def draw(self, canvas: Canvas) -> None:
        body = header(canvas, _(self._spec.title)).middle(170, 50)
        if body.width < TWO_COLUMNS or body.height < 16:
            self.draw_form(body, _("Modes"))
            return
        box = body.region(0, 0, LIST_WIDTH, body.height).box(_("Modes"))
        self.draw_spread_rows(box)
        if self.cursor not in self._previews:
            shown = previews.game(self._spec, self.session, self._mode)
            self._previews[self.cursor] = shown._replace(text=self.rows[self.cursor].note, modes=())
        pane = body.region(LIST_WIDTH, 0, body.width, body.height)
        pane.draw_cached(draw_preview, self.rows[self.cursor].label, self._previews[self.cursor])

    @property
    def _mode(self) -> Mode | None:
        return [*self._modes.values(), None][min(self.cursor, len(self._modes))]

    def _preset_row(self) -> list[Row]:
        presets, chosen = self._spec.presets, self.session.choices(self._spec)
        name = next((name for name in presets if presets[name].items() <= chosen.items()), "")
        note = _("From easy to hard. Options has every other board.")
        row = preset_row(_("Board"), note, list(presets), name, self._pick_preset)
        return [row] if presets else []

    def _pick_preset(self, name: str) -> Navigation:
        self.session.choose(self._spec, self._spec.presets[name])
        self.refresh()
        return None

    def _play(self, mode: Mode) -> Navigation:
        self.session.choose(self._spec, self._spec.choice_of(mode))
        if mode.course:
            return Push(CourseScreen(self.session, self._spec))
        return play_at_once(self.session, self._spec)

    def _options(self) -> Navigation:
        if self._mode:
            self.session.choose(self._spec, self._spec.choice_of(self._mode))
        return Push(OptionsScreen(self.session, self._spec))
