"""What the coach says of a round."""

from collections.abc import Sequence

from termgames.drawing.style import ACCENT, PLAIN, STRONG
from termgames.engine.simulation import Simulation
from termgames.engine.spec import GameSpec
from termgames.i18n import _
from termgames.player.session import Session
from termgames.text import wrap
from termgames.ui.commands import COACH
from termgames.ui.screen import Controls, Push
from termgames.ui.screens.common.reading import ReadingScreen, Text


class CoachScreen(ReadingScreen):
    def __init__(self, session: Session, spec: GameSpec, paragraphs: Sequence[str]) -> None:
        super().__init__(session, _(spec.title), _("Coach"))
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
    game, mode = simulation.game, simulation.mode
    if not (simulation.over and mode.review and game.at_stake()):
        return []
    return [COACH.does(lambda: Push(CoachScreen(session, simulation.spec, mode.review_of(game))))]
