"""A key's first visit to an arcade."""

from termgames.drawing.canvas import Canvas
from termgames.engine.work import Work
from termgames.i18n import _
from termgames.player.session import Session
from termgames.ui.screen import Navigation, Replace, Screen, Wait
from termgames.ui.screens.common.logo import draw_logo
from termgames.ui.screens.common.prompt import PromptScreen


class WelcomeScreen(PromptScreen):
    def __init__(self, session: Session, then: Work[Screen]) -> None:
        hint = _("Choose a name for the score tables. Your key will remember it.")
        hint += " " + _("Played with another key? Type the code from its Settings.")
        super().__init__(session, _("Welcome"), hint, self._register)
        self._then = then

    def draw(self, canvas: Canvas) -> None:
        canvas.region(
            0, max(0, canvas.height // 2 - 10), canvas.width, 3 if canvas.height > 18 else 1
        ).draw_cached(draw_logo)
        super().draw(canvas)

    def _register(self, name: str) -> Navigation:
        self.session.rename(name)
        return Wait(self._then, Replace)
