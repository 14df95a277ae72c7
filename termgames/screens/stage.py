"""A run and its view, as play, results and replay all show them."""

from typing import Any

from termgames.canvas import Canvas
from termgames.i18n import _
from termgames.run import Run
from termgames.screens.chrome import page
from termgames.view import KeyHints, View


class Stage:
    def __init__(self, run: Run, subtitle: str) -> None:
        self.run, self.subtitle = run, subtitle
        self.view: View[Any] = run.spec.view(run.game, run.options)

    def size(self) -> tuple[int, int]:
        columns, rows = self.view.size()
        return columns, rows + 2

    def draw(self, canvas: Canvas, keys: KeyHints, corner: str = "") -> Canvas:
        """Returns the region that a card may cover."""
        body = page(canvas, _(self.run.spec.title), keys, self.subtitle, corner)
        return self.view.draw(body, self.run.now)

    def verdict(self) -> tuple[str, str]:
        if self.run.resigned:
            return _("Given up"), _("The round was restarted.")
        return self.view.verdict()
