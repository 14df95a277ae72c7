"""A run and its view, as play, results and replay all show them."""

from typing import Any

from termgames.drawing.canvas import Canvas
from termgames.engine.simulation import Simulation
from termgames.engine.view import KeyHints, View
from termgames.i18n import _
from termgames.ui.screens.chrome import page


class Scene:
    def __init__(self, run: Simulation, subtitle: str) -> None:
        self.run, self.subtitle = run, subtitle
        self.view: View[Any] = run.spec.kit().new_view(run.game, run.options)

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
