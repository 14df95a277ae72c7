"""The way to other people: matches, watching, and the table of wins."""

from functools import partial

from termgames.drawing.canvas import Canvas
from termgames.drawing.style import STRONG
from termgames.engine.spec import GameSpec
from termgames.i18n import _
from termgames.live.lobby import room_code
from termgames.player import presence
from termgames.player.session import Session
from termgames.ui.screen import Navigation, Push
from termgames.ui.screens.common.header import page
from termgames.ui.screens.common.prompt import PromptScreen
from termgames.ui.screens.common.rows import Row, RowsScreen, grouped
from termgames.ui.screens.scores.wins import WinsScreen
from termgames.ui.screens.together.match import MatchScreen
from termgames.ui.screens.together.watch import LiveRoundsScreen


class TogetherScreen(RowsScreen):
    refresh_ms = 1000

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._specs = [spec for spec in session.games.values() if spec.versus]
        self._code = ""

    def make_rows(self) -> list[Row]:
        session, found = self.session, presence.live_adverts(self.session)
        note = _("Join whoever waits, or wait for them. For one keyboard, see the game's modes.")
        matches = [
            Row(
                _(spec.title),
                partial(self._join, spec),
                presence.activity(c for c in found if c.game == spec.name),
                note=note,
                style=STRONG,
            )
            for spec in self._specs
        ]
        note = _("Friends who type the same code get a room to themselves.")
        room = Row(_("Room"), self._ask_code, self._code or _("public"), note=note)
        live = str(len(presence.watchable(session)) or "")
        watch = Row(
            _("Watch"),
            lambda: Push(LiveRoundsScreen(session)),
            live,
            note=_("The rounds being played now."),
        )
        wins = Row(_("Wins between people"), lambda: Push(WinsScreen(session, *self._specs)))
        return grouped(matches, [room], [watch, wins])

    def draw(self, canvas: Canvas) -> None:
        self.draw_form(page(canvas, "termgames"), _("Play together"))

    def _join(self, spec: GameSpec) -> Navigation:
        return Push(MatchScreen(self.session, spec, self._code))

    def _ask_code(self) -> Navigation:
        def submit(text: str) -> None:
            self._code = room_code(text) if text.strip() else ""

        hint = _("Type a code, or nothing for the public room.")
        return Push(PromptScreen(self.session, _("Room"), hint, submit, self._code))
