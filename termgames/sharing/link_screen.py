"""The page of Settings that makes two computers the same person."""

from termgames.drawing.canvas import Canvas
from termgames.drawing.style import PRIZE
from termgames.i18n import N_, _
from termgames.sharing import friends, identity
from termgames.ui.dialogs import PromptScreen
from termgames.ui.rows import Row, RowsScreen
from termgames.ui.screen import Copy, Navigation, Pop, Push, Tell

LINK_WARNING = N_("keep this code secret: whoever has it can play and send results as you")
LINKED = N_("You are now the same person on both. Paste your own message to bring its days here.")
CODE_COLUMNS = 32


class OtherComputerScreen(RowsScreen):
    _code = ""  # The code stays hidden until the player asks for it.

    def make_rows(self) -> list[Row]:
        starts = range(0, len(self._code), CODE_COLUMNS)
        return [
            Row(_("Show my code"), self._show, note=_(LINK_WARNING)),
            Row(_("Enter a code"), self._ask, note=_("the code from your other computer")),
            *(
                Row(self._code[at : at + CODE_COLUMNS], note=_(LINK_WARNING), style=PRIZE)
                for at in starts
            ),
        ]

    def draw(self, canvas: Canvas) -> None:
        self.draw_page(canvas, _("Settings"), _("Another computer"))

    def _show(self) -> Navigation:
        friends.require_own_league(self.session)
        self._code = identity.link_code(self.session)
        self.refresh()
        self.session.exit_messages["link"] = self._code
        return Copy(self._code)

    def _ask(self) -> Navigation:
        hint = _("the code from your other computer")
        return Push(PromptScreen(self.session, _("Enter a code"), hint, self._link, "", None))

    def _link(self, text: str) -> Navigation:
        friends.link(self.session, identity.secret_in(text))
        self._code = ""
        return Pop(lambda: Tell(_(LINKED)))
