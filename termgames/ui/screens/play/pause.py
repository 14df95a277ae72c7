"""The box over a paused round."""

from collections.abc import Callable
from functools import partial

from termgames.drawing.canvas import Canvas
from termgames.drawing.style import ACCENT
from termgames.engine import keys
from termgames.engine.spec import GameSpec
from termgames.i18n import N_, _
from termgames.player.session import Session
from termgames.ui.commands import PLAY_PAUSE, XRAY
from termgames.ui.screen import Controls, Navigation, Pop
from termgames.ui.screens.common.rows import Row, RowsScreen


class PauseScreen(RowsScreen):
    overlay = True
    choose_hint = ""

    def __init__(
        self, session: Session, spec: GameSpec, area: Callable[[], Canvas],
        restart: Callable[[], Navigation], leave: Callable[[], Navigation],
        xray: Callable[[], Navigation] | None,
    ) -> None:  # fmt: skip
        super().__init__(session, help_on=spec)
        self._area = area  # The box goes beside the board, so that the player can get ready.
        self._restart, self._leave = partial(Pop, restart), partial(Pop, leave)
        self._xray = xray and partial(Pop, xray)

    def make_rows(self) -> list[Row]:
        return [
            Row(_("Resume"), Pop),
            Row(_("Help"), self.help),
            *([Row(_("X-ray"), self._xray)] if self._xray else []),
            Row(_("Restart"), self._restart),
            Row(_("Leave"), self._leave),
        ]

    def controls(self) -> Controls:
        return [
            keys.PAUSE.does(Pop, N_("resume")),
            keys.RESTART.does(self._restart),
            *([XRAY.does(self._xray)] if self._xray else []),
            *self.row_controls(),
            *(each.does(Pop, "") for each in (keys.BACK, PLAY_PAUSE)),
            keys.HELP.does(self.help),
            keys.LEAVE.does(self._leave),
        ]

    def draw(self, canvas: Canvas) -> None:
        box = self._area().box(_("Paused"), ACCENT)
        self.draw_rows(box.middle(box.width, 2 * len(self.rows) - 1), spacing=1)
