"""A key's first visit to an arcade."""

from collections.abc import Callable

from termgames.canvas import Canvas
from termgames.i18n import _
from termgames.screen import Move, Replace, Screen
from termgames.screens.logo import draw_logo
from termgames.screens.prompt import PromptScreen
from termgames.session import Session


class WelcomeScreen(PromptScreen):
    def __init__(self, session: Session, then: Callable[[], Screen]) -> None:
        hint = _("Choose a name for the score tables. Your key will remember it.")
        super().__init__(session, _("Welcome"), hint, self._register)
        self._then = then

    def draw(self, canvas: Canvas) -> None:
        canvas.region(0, 2, canvas.width, 3).stamp(draw_logo)
        super().draw(canvas)

    def _register(self, name: str) -> Move:
        self.session.rename(name)
        return Replace(self._then())
