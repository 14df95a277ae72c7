"""The box over a paused round."""

from collections.abc import Callable

from termgames.drawing.canvas import Canvas
from termgames.drawing.style import ACCENT
from termgames.engine.spec import GameSpec
from termgames.i18n import N_, _
from termgames.player.session import Session
from termgames.ui.screen import Navigation, Pop
from termgames.ui.screens.chrome import HELP, footer
from termgames.ui.screens.rows import Row, RowsScreen


class PauseScreen(RowsScreen):
    overlay = True

    def __init__(self, session: Session, spec: GameSpec, area: Callable[[], Canvas]) -> None:
        super().__init__(session, help_on=spec)
        self._area = area  # beside the board, so that the player can get ready

    def make_rows(self) -> list[Row]:
        return [
            Row(_("Resume"), Pop),
            Row(_("Help"), lambda: self.key("?")),
            Row(_("Restart"), lambda: self.key("r")),
            Row(_("Leave"), lambda: self.key("q")),
        ]

    def key(self, key: str) -> Navigation:
        if key in ("p", " "):
            return Pop()
        if key in ("q", "r"):
            return Pop(then_press=key)
        return super().key(key)

    def draw(self, canvas: Canvas) -> None:
        area = self._area()
        box = area.region(0, area.height - 8, area.width, 8).frame(_("Paused"), ACCENT)
        self.draw_rows(box.region(0, 1, box.width, len(self.rows)))
        footer(canvas, [("p", N_("resume")), ("r", N_("restart")), HELP, ("q", N_("leave"))])
