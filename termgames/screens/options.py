"""A game's options: one row for each flag."""

from functools import partial
from typing import Any

from termgames.boards import BoardOption
from termgames.canvas import Canvas
from termgames.errors import BadInput
from termgames.i18n import N_, _
from termgames.line_mode import play_lines
from termgames.options import SEED, Number, Option, Size
from termgames.round import Round
from termgames.rules import Options
from termgames.screen import Move, Push, Quit, Screen
from termgames.screens.chrome import BACK, HELP, page
from termgames.screens.picker import PickerScreen
from termgames.screens.play import PlayScreen
from termgames.screens.prompt import PromptScreen
from termgames.screens.rows import Row, RowsScreen, grouped
from termgames.session import Session
from termgames.spec import GameSpec
from termgames.style import BAD, GOOD, MUTED
from termgames.text import fit, sentence

FORM_KEYS = ("↑↓", N_("row")), ("←→", N_("change")), ("Enter", N_("select")), HELP, BACK


def draw_form(body: Canvas, screen: RowsScreen, title: str, problem: str = "") -> None:
    """Rows in a box, and under them a note on the selected one."""
    rows = len(screen.rows) + sum(row.gap_above for row in screen.rows)
    box = body.middle(58, rows + 7).frame(title, margin=2)
    screen.draw_rows(box.region(0, 1, box.width, rows))
    note = problem or screen.rows[screen.cursor].note
    box.paragraph(rows + 2, fit(sentence(note), 130), BAD if problem else MUTED)


class OptionsScreen(RowsScreen):
    def __init__(self, session: Session, spec: GameSpec) -> None:
        super().__init__(session, help_on=spec)
        self._spec = spec
        self._seed: int | None = None  # never remembered: a round would repeat for ever
        self._problem = ""

    def make_rows(self) -> list[Row]:
        spec, session = self._spec, self.session
        choices, idle, self._problem = session.choices(spec), [], ""
        try:
            options = spec.load(choices, session.library)
            idle = [option for option in spec.options if not option.applies(options)]
            spec.check(options)
        except BadInput as error:
            self._problem = str(error)
        rows = [self._row(option, choices[option.name], option in idle) for option in spec.options]
        seed = _("random") if self._seed is None else str(self._seed)
        rows.append(Row(_(SEED.label), self._ask_seed, seed, note=_(SEED.help)))
        actions = [Row(_("Reset to the defaults"), self._reset)]
        if spec.line_mode:
            note = _("play line by line, without the full screen")
            actions.append(Row(_("Line mode"), self._play_lines, note=note))
        play = Row(_("Play"), self._play, note=_(spec.tagline), style=GOOD)
        return grouped([play], rows, actions)

    def draw(self, canvas: Canvas) -> None:
        draw_form(page(canvas, _(self._spec.title), FORM_KEYS), self, _("Options"), self._problem)

    def _row(self, option: Option, choice: Any, idle: bool) -> Row:
        if idle:
            return Row(_(option.label), value="-", note=_(option.overruled_by), style=MUTED)
        return Row(
            _(option.label),
            partial(self._edit, option, choice),
            fit(option.show(choice), 26),
            partial(self._step, option, choice),
            _(option.help),
        )

    def _edit(self, option: Option, choice: Any) -> Move:
        choose = partial(self._choose, option)
        if isinstance(option, BoardOption):
            return Push(PickerScreen(self.session, option, choice, choose))
        if isinstance(option, Number | Size):
            title, hint = _(option.label), option.expected()
            return Push(PromptScreen(self.session, title, hint, lambda t: choose(option.parse(t))))
        return self._step(option, choice, 1)

    def _step(self, option: Option, choice: Any, by: int) -> Move:
        if isinstance(option, BoardOption):
            return self._edit(option, choice)
        return self._choose(option, option.step(choice, by))

    def _choose(self, option: Option, choice: Any) -> Move:
        self.session.settings.choose(option, choice, self._spec.name)
        self.refresh()
        return None

    def _ask_seed(self) -> Move:
        def submit(text: str) -> None:
            self._seed = SEED.parse(text) if text.strip() else None

        hint = _("Type a number, or nothing for a random round.")
        return Push(PromptScreen(self.session, _(SEED.label), hint, submit))

    def _reset(self) -> Move:
        self._seed = None
        for option in self._spec.options:
            self.session.settings.choose(option, option.default, self._spec.name)
        self.refresh()
        return None

    def _play(self) -> Move:
        return Push(PlayScreen(Round.new(self.session, self._spec, self._prepared(), self._seed)))

    def _play_lines(self) -> Move:
        return Quit(partial(play_lines, self.session, self._spec, self._prepared(), self._seed))

    def _prepared(self) -> Options:
        return self._spec.prepare(self.session.choices(self._spec), self.session.library)


def play_at_once(session: Session, spec: GameSpec) -> Screen:
    """A round with the remembered options, or else the screen that says what is wrong with them."""
    try:
        options = spec.prepare(session.choices(spec), session.library)
    except BadInput:
        return OptionsScreen(session, spec)
    return PlayScreen(Round.new(session, spec, options, None))
