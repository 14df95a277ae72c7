"""A question before something that cannot be undone."""

from collections.abc import Callable, Sequence

from termgames.drawing.canvas import Canvas
from termgames.drawing.style import PRIZE
from termgames.i18n import _
from termgames.player.session import Session
from termgames.text import wrap
from termgames.ui.screen import Navigation, Pop
from termgames.ui.screens.common.rows import Row, RowsScreen


class ConfirmScreen(RowsScreen):
    """A yes-or-no question. The harmless answer comes first, so no repeated key gives the other."""

    overlay = True

    def __init__(
        self, session: Session, title: str, cost: str, yes: str, then: Callable[[], Navigation],
        no: str = "", others: Sequence[Row] = (),
    ) -> None:  # fmt: skip
        super().__init__(session)
        self._title, self._cost, self._yes, self._then = title, cost, yes, then
        self._no, self._others = no or _("No, keep it"), others

    def make_rows(self) -> list[Row]:
        return [Row(self._no, Pop), *self._others, Row(self._yes, lambda: Pop(self._then))]

    def draw(self, canvas: Canvas) -> None:
        lines = len(wrap(self._cost, 32))
        box = canvas.middle(38, lines + len(self.rows) + 5).box(self._title, PRIZE, margin=2)
        self.draw_rows(box.region(0, box.paragraph(1, self._cost) + 1, box.width, len(self.rows)))
