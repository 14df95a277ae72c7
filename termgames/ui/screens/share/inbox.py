"""The challenges that other players have left for this one."""

from functools import partial

from termgames.drawing.canvas import Canvas
from termgames.drawing.style import MUTED
from termgames.i18n import _
from termgames.player.session import Session
from termgames.store.challenges import Challenges, Letter
from termgames.ui.commands import DISCARD
from termgames.ui.screen import Controls, Navigation, Push, Screen, Wait
from termgames.ui.screens.common.header import page
from termgames.ui.screens.common.rows import Row, RowsScreen
from termgames.ui.screens.share.opening import opening


class InboxScreen(RowsScreen):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._store = Challenges(session.database, session.player)

    def make_rows(self) -> list[Row]:
        games, note = self.session.games, _("Opening it takes it off this list.")
        self._letters = [letter for letter in self._store.waiting() if letter.game in games]
        rows = [
            Row(letter.sender, partial(self._open, letter), _(games[letter.game].title), note=note)
            for letter in self._letters
        ]
        return rows or [Row(_("No challenge is waiting."), style=MUTED)]

    def more_controls(self) -> Controls:
        return [DISCARD.does(self._discard)] if self._letters else []

    def draw(self, canvas: Canvas) -> None:
        self.draw_form(page(canvas, "termgames"), _("Challenges"))

    def _open(self, letter: Letter) -> Navigation:
        def show(screen: Screen) -> Navigation:
            self._store.remove(letter)
            return Push(screen)

        return Wait(opening(self.session, letter.code), show)

    def _discard(self) -> None:
        self._store.remove(self._letters[self.cursor])
        self.refresh()
