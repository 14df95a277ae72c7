"""What the coach says of a round: first a sentence and a picture, and then the figures."""

from math import log

from termgames.drawing.style import ACCENT, MUTED, PLAIN, PRIZE, STRONG
from termgames.engine import keys
from termgames.engine.simulation import Simulation
from termgames.i18n import N_, _
from termgames.player.session import Session
from termgames.text import pad, width, wrap
from termgames.ui.commands import COACH
from termgames.ui.screen import Controls, Push, Replace
from termgames.ui.screens.common.reading import ReadingScreen, Text


class CoachScreen(ReadingScreen):
    def __init__(self, session: Session, simulation: Simulation) -> None:
        super().__init__(session, _(simulation.spec.title), _("Coach"))
        assert simulation.mode.review_chart
        self._simulation, self._chart = simulation, simulation.mode.review_chart(simulation.game)

    def controls(self) -> Controls:
        def figures() -> Replace:
            return Replace(FiguresScreen(self.session, self._simulation))

        more = [keys.CONFIRM.does(figures, N_("the figures")), COACH.does(figures, "")]
        return [*more, *super().controls()]

    def text(self, columns: int) -> Text:
        sentence, caption, bars = self._chart
        lines: Text = [*([(line, STRONG)] for line in wrap(sentence, columns)), []]
        lines += [[(line, MUTED)] for line in wrap(caption, columns)]
        most = max(count for _label, count, _remark in bars)
        labels, remarks = (max(width(str(bar[part])) for bar in bars) for part in (0, 2))
        room = max(1, columns - labels - remarks - len(str(most)) - 4)
        for label, count, remark in bars:
            # The counts fall a few times over with each move, so the scale is logarithmic.
            length = max(1, round(room * log(1 + count) / log(1 + most)))
            bar = [
                ("■" * length, ACCENT),
                (pad(f" {count}", room - length + len(str(most)) + 3), PLAIN),
            ]
            lines.append([(pad(label, labels + 1), PLAIN), *bar, (remark, PRIZE)])
        return lines


class FiguresScreen(ReadingScreen):
    def __init__(self, session: Session, simulation: Simulation) -> None:
        super().__init__(session, _(simulation.spec.title), _("Coach"))
        self._paragraphs = simulation.mode.review_of(simulation.game)

    def text(self, columns: int) -> Text:
        lines = Text()
        for paragraph in self._paragraphs:
            lead, _break, rest = paragraph.partition("\n")
            lines += [[(line, ACCENT if rest else STRONG)] for line in wrap(lead, columns)]
            lines += [*([("   " + line, PLAIN)] for line in wrap(rest, columns - 3)), []]
        return lines[:-1]


def coach_controls(session: Session, simulation: Simulation) -> Controls:
    """The control that opens the coach, if the round is over and there is something to say."""
    mode = simulation.mode
    if not (simulation.over and mode.review and simulation.game.at_stake()):
        return []
    screen = CoachScreen if mode.review_chart else FiguresScreen
    return [COACH.does(lambda: Push(screen(session, simulation)))]
