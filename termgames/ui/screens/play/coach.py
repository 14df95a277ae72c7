"""What the coach says of a round: first a sentence and a picture, and then the figures."""

from collections.abc import Sequence
from functools import partial
from math import log

from termgames.drawing.style import ACCENT, MUTED, PLAIN, PRIZE, STRONG
from termgames.engine import keys
from termgames.engine.simulation import Simulation
from termgames.engine.view import Chart
from termgames.i18n import N_, _
from termgames.player.session import Session
from termgames.text import pad, width, wrap
from termgames.ui.commands import COACH
from termgames.ui.screen import Controls, Push, Replace, Screen, Wait
from termgames.ui.screens.common.reading import ReadingScreen, Text


class CoachScreen(ReadingScreen):
    def __init__(self, session: Session, title: str, chart: Chart, figures: Screen) -> None:
        super().__init__(session, title, _("Coach"))
        self._chart, self._figures = chart, figures

    def controls(self) -> Controls:
        figures = partial(Replace, self._figures)
        more = [keys.CONFIRM.does(figures, N_("the figures")), COACH.does(figures, "")]
        return [*more, *super().controls()]

    def text(self, columns: int) -> Text:
        sentence, caption, bars = self._chart
        lines: Text = [*([(line, STRONG)] for line in wrap(sentence, columns)), []]
        lines += [[(line, MUTED)] for line in wrap(caption, columns)]
        most = max(count for _label, count, _remark in bars)
        labels, remarks = (max(width(str(bar[part])) for bar in bars) for part in (0, 2))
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
    coach, title = simulation.mode.code.coach, _(simulation.spec.title)
    if not (simulation.over and coach and simulation.game.at_stake()):
        return []

    def show(review: tuple[Chart | None, Sequence[str]]) -> Push:
        chart, figures = review[0], FiguresScreen(session, title, review[1])
        return Push(CoachScreen(session, title, chart, figures) if chart else figures)

    return [COACH.does(lambda: Wait(coach(simulation.game).reviewing(), show))]
