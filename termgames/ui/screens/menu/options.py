"""A game's options: one row for each flag."""

from functools import partial

from termgames.drawing.canvas import Canvas
from termgames.drawing.style import GOOD, MUTED
from termgames.engine.levels import LevelOption
from termgames.engine.options import SEED, AnyOption, C, Number, Option, Options, Size, Values
from termgames.engine.spec import GameSpec
from termgames.errors import BadInput
from termgames.i18n import _
from termgames.player.line_mode import play_lines
from termgames.player.progress import with_next_level
from termgames.player.round import new_round
from termgames.player.session import Session
from termgames.store.settings import LAST_GAME
from termgames.ui.screen import Navigation, Push, Quit
from termgames.ui.screens.common.header import page
from termgames.ui.screens.common.prompt import PromptScreen
from termgames.ui.screens.common.rows import Row, RowsScreen, grouped
from termgames.ui.screens.menu.picker import PickerScreen
from termgames.ui.screens.play.playing import play


class OptionsScreen(RowsScreen):
    def __init__(self, session: Session, spec: GameSpec) -> None:
        super().__init__(session, help_on=spec)
        self._spec = spec
        # The seed is never remembered, or a round would repeat for ever.
        self._seed: int | None = None
        self._problem = ""

    def make_rows(self) -> list[Row]:
        spec, session = self._spec, self.session
        choices, ignored, self._problem = self._choices(), {}, ""
        try:
            options = spec.load(choices, session.library)
            ignored = {option.name: spec.why_ignored(option, options) for option in spec.options}
            spec.check(options)
        except BadInput as error:
            self._problem = str(error)
        # Where two options share a flag, the mode's own has the row.
        by_flag = {each.flag: each for each in spec.options if each.offered and each.has_own_flag}
        by_flag |= {each.flag: each for each in spec.mode_of(choices).options if each.offered}
        rows = [
            self._row(option, choices[option.name], ignored.get(option.name, ""))
            for option in by_flag.values()
        ]
        seed = _("random") if self._seed is None else str(self._seed)
        rows.append(Row(_(SEED.label), self._ask_seed, seed, note=_(SEED.help)))
        actions = [Row(_("Reset to the defaults"), self._reset)]
        if spec.has_line_mode:
            note = _("play line by line, without the full screen")
            actions.append(Row(_("Line mode"), self._play_lines, note=note))
        play = Row(_("Play"), self._play, note=_(spec.tagline), style=GOOD)
        return grouped([play], rows, actions)

    def draw(self, canvas: Canvas) -> None:
        self.draw_form(page(canvas, _(self._spec.title)), _("Options"), self._problem)

    def _row(self, option: Option[C], choice: C, ignored: str) -> Row:
        if ignored:
            return Row(_(option.label), value="-", note=_(ignored), style=MUTED)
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
            offered, others = option.choices(session.library), session.choices(self._spec)
            return Push(PickerScreen(session, self._spec, option, offered, others, choose))
        if isinstance(option, Number | Size):
            title, hint = _(option.label), option.expected()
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
        return with_next_level(self.session, self._spec, self.session.choices(self._spec))
