"""A game's own menu: its modes, and its options with one row for each flag."""

from functools import partial

from termgames.courses.screens import CourseScreen
from termgames.drawing.canvas import Canvas
from termgames.drawing.style import GOOD, STRONG
from termgames.engine.keys import BACK, HELP, LEAVE, LEFT, OPTIONS, Command
from termgames.engine.levels import LevelOption
from termgames.engine.options import SEED, AnyOption, C, Number, Option, Options, Size, Values
from termgames.engine.spec import GameSpec, Mode
from termgames.engine.work import Work
from termgames.errors import BadInput
from termgames.i18n import N_, _
from termgames.menu.preview import Preview, draw_preview, game
from termgames.play import progress
from termgames.play.line_mode import play_lines
from termgames.play.picker import PickerScreen
from termgames.play.playing import PlayScreen, play
from termgames.play.progress import with_next_level
from termgames.play.round import new_round
from termgames.session import Session
from termgames.store.settings import LAST_GAME
from termgames.ui.dialogs import PromptScreen
from termgames.ui.page import header
from termgames.ui.rows import Row, RowsScreen, grouped, preset_row
from termgames.ui.screen import Controls, Navigation, Pop, Push, Quit, Screen, Wait


def play_at_once(session: Session, spec: GameSpec) -> Navigation:
    """A round with the remembered options, or else the screen that says what is wrong with them."""

    def starting() -> Work[Screen]:
        choices = with_next_level(
            session, spec, progress.menu_choices(session, spec), in_any_mode=True
        )
        try:
            options = spec.load(choices, session.library)
            return PlayScreen((yield from new_round(session, spec, options)))
        except BadInput:
            return OptionsScreen(session, spec)

    session.settings.set(LAST_GAME, spec.name)
    return Wait(starting(), Push)


class OptionsScreen(RowsScreen):
    def __init__(self, session: Session, spec: GameSpec) -> None:
        super().__init__(session)
        self._spec = spec
        # The seed is never remembered, or a round would repeat for ever.
        self._seed: int | None = None
        self._problem = ""

    def make_rows(self) -> list[Row]:
        spec = self._spec
        session = self.session
        choices = self._choices()
        self._problem = ""
        self.help_on = spec, spec.mode_of(choices)
        try:
            options = spec.load(choices, session.library)
            spec.check(options)
        except BadInput as error:
            self._problem = str(error)
        # Where two options share a flag, the mode's own has the row.
        by_flag = {each.flag: each for each in spec.options if each.offered and each.has_own_flag}
        by_flag |= {each.flag: each for each in spec.mode_of(choices).options if each.offered}
        rows = [
            self._row(option, choices[option.name])
            for option in by_flag.values()
            if not spec.why_ignored(option, choices)
        ]
        seed = _("random") if self._seed is None else str(self._seed)
        rows.append(Row(_(SEED.label), self._ask_seed, seed, note=_(SEED.help)))
        actions = [Row(_("Reset to the defaults"), self._reset)]
        if spec.has_line_mode:
            note = _("play line by line, without the full screen")
            actions.append(Row(_("Line mode"), self._play_lines, note=note))
        play = Row(_("Play"), self._play, note=_(spec.tagline), style=GOOD)
        return grouped([play], [*self._preset_row(), *rows], actions)

    def draw(self, canvas: Canvas) -> None:
        self.draw_page(canvas, _(self._spec.title), _("Options"), self._problem)

    def _preset_row(self) -> list[Row]:
        presets = self._spec.presets
        chosen = progress.menu_choices(self.session, self._spec)
        name = next((name for name in presets if presets[name].items() <= chosen.items()), "")
        note = _("ready-made boards, from easy to hard")
        row = preset_row(_("Board"), note, list(presets), name, self._pick_preset)
        return [row] if presets else []

    def _pick_preset(self, name: str) -> Navigation:
        self.session.choose(self._spec, self._spec.presets[name])
        self.refresh()
        return None

    def _row(self, option: Option[C], choice: C) -> Row:
        return Row(
            _(option.label),
            partial(self._edit, option, choice),
            option.show(choice),
            partial(self._step, option, choice),
            _(option.help),
        )

    def _edit(self, option: AnyOption, choice: object) -> Navigation:
        choose = partial(self._choose, option)
        if isinstance(option, LevelOption):
            session = self.session
            offered = option.choices(session.library)
            others = progress.menu_choices(session, self._spec)
            return Push(PickerScreen(session, self._spec, option, offered, others, choose))
        if isinstance(option, Number | Size):
            title = _(option.label)
            hint = option.expected()
            return Push(PromptScreen(self.session, title, hint, lambda t: choose(option.parse(t))))
        return self._step(option, choice, 1)

    def _step(self, option: Option[C], choice: C, by: int) -> Navigation:
        if isinstance(option, LevelOption):
            return self._edit(option, choice)
        return self._choose(option, option.step(choice, by))

    def _choose(self, option: Option[C], choice: C) -> Navigation:
        self.session.settings.choose(option, choice, self._spec.name)
        self.refresh()
        return None

    def _ask_seed(self) -> Navigation:
        def submit(text: str) -> None:
            self._seed = SEED.parse(text) if text.strip() else None

        hint = _("Type a number, or nothing for a random round.")
        return Push(PromptScreen(self.session, _(SEED.label), hint, submit))

    def _reset(self) -> Navigation:
        self._seed = None
        for option in self._spec.options:
            self.session.settings.choose(option, option.default, self._spec.name)
        self.refresh()
        return None

    def _play(self) -> Navigation:
        self.session.settings.set(LAST_GAME, self._spec.name)
        return play(new_round(self.session, self._spec, self._prepared(), self._seed))

    def _play_lines(self) -> Navigation:
        return Quit(partial(play_lines, self.session, self._spec, self._prepared(), self._seed))

    def _prepared(self) -> Options:
        return self._spec.check(self._spec.load(self._choices(), self.session.library))

    def _choices(self) -> Values:
        return with_next_level(
            self.session, self._spec, progress.menu_choices(self.session, self._spec)
        )


LIST_WIDTH = 36
TWO_COLUMNS = 76


_BACK_OUT = Command((LEFT,), N_("back"))
TWO_COLUMNS_HEIGHT = 16


def name_in_menu(mode: Mode) -> str:
    return _("Course") if mode.course else _(mode.label)


class ModesScreen(RowsScreen):
    """A game's modes. The course stands for all of its own."""

    choose_hint = N_("play")

    def __init__(self, session: Session, spec: GameSpec) -> None:
        super().__init__(session)
        self._spec = spec
        current = spec.mode_of(progress.menu_choices(session, spec))
        self._modes: dict[str, Mode] = {}
        for mode in spec.modes:
            if mode is current or not mode.is_extra:
                self._modes.setdefault(name_in_menu(mode), mode)
        self.cursor = list(self._modes).index(name_in_menu(current))

    def make_rows(self) -> list[Row]:
        spec = self._spec
        session = self.session
        self._previews: dict[int, Preview] = {}
        about_course = N_("Learn the game, one idea at a time, for stars.")
        modes = [
            Row(
                name,
                partial(self._play, mode),
                progress.short_summary(session, spec, mode),
                note=_(about_course if mode.course else mode.note),
                style=STRONG,
            )
            for name, mode in self._modes.items()
        ]
        note = _("Change the board, the pace or the seed.")
        return grouped(modes, [Row(_("Options"), self._options, note=note)])

    def more_controls(self) -> Controls:
        self.help_on = (self._spec, self._mode) if self._mode else None
        return [_BACK_OUT.does(Pop), OPTIONS.does(self._options, "")]

    def exit_controls(self) -> Controls:
        return [HELP.does(self.help), BACK.unlisted.does(Pop), LEAVE.unlisted.does(Pop)]

    def draw(self, canvas: Canvas) -> None:
        body = header(canvas, _(self._spec.title)).middle(170, 50)
        if body.width < TWO_COLUMNS or body.height < TWO_COLUMNS_HEIGHT:
            self.draw_framed(body, _("Modes"))
            return
        box = body.region(0, 0, LIST_WIDTH, body.height).box(_("Modes"))
        self.draw_spread_rows(box)
        if self.cursor not in self._previews:
            shown = game(self._spec, self.session, self._mode)
            self._previews[self.cursor] = shown._replace(text=self.rows[self.cursor].note)
        pane = body.region(LIST_WIDTH, 0, body.width, body.height)
        pane.draw_cached(draw_preview, self.rows[self.cursor].label, self._previews[self.cursor])

    @property
    def _mode(self) -> Mode | None:
        return [*self._modes.values(), None][min(self.cursor, len(self._modes))]

    def _play(self, mode: Mode) -> Navigation:
        self.session.choose(self._spec, self._spec.choice_of(mode))
        if mode.course:
            return Push(CourseScreen(self.session, self._spec))
        return play_at_once(self.session, self._spec)

    def _options(self) -> Navigation:
        if self._mode:
            self.session.choose(self._spec, self._spec.choice_of(self._mode))
        return Push(OptionsScreen(self.session, self._spec))
