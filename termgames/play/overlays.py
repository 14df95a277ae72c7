"""The screens that lie over a round: the pause, the X-ray and the coach."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from math import log

from termgames.drawing.canvas import Canvas
from termgames.drawing.style import ACCENT, MUTED, PLAIN, PRIZE, STRONG
from termgames.engine import keys
from termgames.engine.keys import COACH, PLAY_PAUSE, STEP, XRAY
from termgames.engine.simulation import Simulation
from termgames.engine.view import Chart
from termgames.i18n import N_, _
from termgames.session import Session
from termgames.text import pad, width, wrap
from termgames.ui.page import ROOMY_ROWS, frame, header
from termgames.ui.reading import ReadingScreen, Text
from termgames.ui.rows import Row, RowsScreen
from termgames.ui.screen import Controls, Navigation, Pop, Push, Replace, Screen, Wait


class CoachScreen(ReadingScreen):
    def __init__(self, session: Session, title: str, chart: Chart, figures: Screen) -> None:
        super().__init__(session, title, _("Coach"))
        self._chart = chart
        self._figures = figures

    def controls(self) -> Controls:
        figures = partial(Replace, self._figures)
        more = [keys.CONFIRM.does(figures, N_("the figures")), COACH.does(figures, "")]
        return [*more, *super().controls()]

    def text(self, columns: int) -> Text:
        sentence, caption, bars = self._chart
        lines: Text = [*([(line, STRONG)] for line in wrap(sentence, columns)), []]
        lines += [[(line, MUTED)] for line in wrap(caption, columns)]
        most = max(count for _label, count, _remark in bars)
        labels = max(width(label) for label, _count, _remark in bars)
        remarks = max(width(remark) for _label, _count, remark in bars)
        space = max(1, columns - labels - remarks - len(str(most)) - 4)
        for label, count, remark in bars:
            # The counts fall a few times over with each move, so the scale is logarithmic.
            length = max(1, round(space * log(1 + count) / log(1 + most)))
            bar = [
                ("■" * length, ACCENT),
                (pad(f" {count}", space - length + len(str(most)) + 3), PLAIN),
            ]
            lines.append([(pad(label, labels + 1), PLAIN), *bar, (remark, PRIZE)])
        return lines


class FiguresScreen(ReadingScreen):
    def __init__(self, session: Session, title: str, paragraphs: Sequence[str]) -> None:
        super().__init__(session, title, _("Coach"))
        self._paragraphs = paragraphs

    def text(self, columns: int) -> Text:
        lines = Text()
        for paragraph in self._paragraphs:
            lead, _break, rest = paragraph.partition("\n")
            lines += [[(line, ACCENT if rest else STRONG)] for line in wrap(lead, columns)]
            lines += [*([("   " + line, PLAIN)] for line in wrap(rest, columns - 3)), []]
        return lines[:-1]


def coach_controls(session: Session, simulation: Simulation) -> Controls:
    """The control that opens the coach, if the round is over and there is something to say."""
    coach = simulation.mode.code.coach
    title = _(simulation.spec.title)
    if not (simulation.over and coach and simulation.game.at_stake()):
        return []

    def show(review: tuple[Chart | None, Sequence[str]]) -> Push:
        chart = review[0]
        figures = FiguresScreen(session, title, review[1])
        return Push(CoachScreen(session, title, chart, figures) if chart else figures)

    return [COACH.does(lambda: Wait(coach(simulation.game).reviewing(), show))]


class PauseScreen(RowsScreen):
    overlay = True
    choose_hint = ""

    def __init__(
        self,
        session: Session,
        area: Callable[[], Canvas],
        restart: Callable[[], Navigation],
        leave: Callable[[], Navigation],
        xray: Callable[[], Navigation] | None,
        help: Callable[[], Navigation],
        is_stored: bool,
        more: Mapping[str, Callable[[], Navigation]],
    ) -> None:
        super().__init__(session)
        self._help = help  # The round's own help lists the keys to play with.
        self._is_stored = is_stored
        self._more = [Row(label, partial(Pop, then)) for label, then in more.items()]
        self._area = area  # The box goes beside the board, so that the player can get ready.
        self._restart = partial(Pop, restart)
        self._leave = partial(Pop, leave)
        self._xray = xray and partial(Pop, xray)

    def make_rows(self) -> list[Row]:
        return [
            Row(_("Resume"), Pop),
            Row(_("Help"), self._help),
            *([Row(_("X-ray"), self._xray)] if self._xray else []),
            *self._more,
            Row(_("Restart"), self._restart),
            Row(_("Leave"), self._leave),
        ]

    def controls(self) -> Controls:
        return [
            keys.PAUSE.does(Pop, N_("resume")),
            keys.RESTART.does(self._restart),
            *([XRAY.does(self._xray)] if self._xray else []),
            *self.row_controls(),
            *(each.unlisted.does(Pop) for each in (keys.BACK, PLAY_PAUSE)),
            keys.HELP.does(self._help),
            keys.LEAVE.does(self._leave),
        ]

    def draw(self, canvas: Canvas) -> None:
        region = self._area()
        note = _("Leave, and the round is saved.") if region.height >= ROOMY_ROWS else ""
        self.draw_rows(frame(region, _("Paused"), note if self._is_stored else ""))


# A long search takes several steps at a time as it plays.
STEP_MS = 120
LONGEST_MS = 15_000


class XRayScreen(Screen):
    def __init__(self, session: Session, simulation: Simulation) -> None:
        super().__init__(session)
        assert simulation.mode.code.xray
        self._xray = simulation.mode.code.xray(simulation.game)
        self._now = 0

    def tick(self, now: int) -> Navigation:
        xray = self._xray
        self._now = now
        if self.wake_at is not None and now >= self.wake_at:
            self._go_to(xray.step + 1 + xray.last_step * STEP_MS // LONGEST_MS)
            self.wake_at = now + STEP_MS if xray.step < xray.last_step else None
        return None

    def controls(self) -> Controls:
        xray = self._xray
        own = [
            STEP.each(lambda name: self._go_to(xray.step + (1 if name == "step-on" else -1))),
            PLAY_PAUSE.does(self._toggle, N_("play") if self.wake_at is None else N_("pause")),
            *xray.controls(),
            keys.ENDS.each(lambda name: self._go_to(0 if name == "home" else xray.last_step)),
        ]
        leave = (each.unlisted.does(Pop) for each in (XRAY, keys.LEAVE))
        return [*own, *leave, keys.HELP.does(self.help), keys.BACK.does(Pop)]

    def draw(self, canvas: Canvas) -> None:
        xray = self._xray
        xray.draw(header(canvas, _("X-ray"), xray.title, f"{xray.step + 1}/{xray.last_step + 1}"))

    def _go_to(self, step: int) -> None:
        self._xray.step = max(0, min(step, self._xray.last_step))
        self.wake_at = None

    def _toggle(self) -> None:
        if self._xray.step == self._xray.last_step:
            self._xray.step = 0
        self.wake_at = self._now + STEP_MS if self.wake_at is None else None
