"""A simulation and its view, as play, results and replay all show them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from termgames.drawing.canvas import Canvas
from termgames.drawing.panels import GAP, Line, note
from termgames.drawing.style import BAD, BLUE, GOOD, PLAIN, PRIZE, Style, inverted
from termgames.engine.game import Game
from termgames.engine.simulation import Simulation
from termgames.engine.view import View
from termgames.i18n import _
from termgames.text import clock
from termgames.ui.screens.common.header import header

if TYPE_CHECKING:
    from termgames.engine.ghost import Ghost


class Scene:
    """A round and its view, under a header."""

    def __init__(self, simulation: Simulation, subtitle: str, ghost: Ghost | None = None) -> None:
        self.simulation, self.subtitle = simulation, subtitle
        self._ghost = ghost
        self.view: View[Game] = simulation.mode.code.view(simulation.game, simulation.options)

    def follow(self, simulation: Simulation) -> None:
        """Show another moment of the same round, with the view's toggles as they are."""
        self.simulation, self.view.game = simulation, simulation.game

    def draw(self, canvas: Canvas, corner: str = "") -> Canvas:
        """Draw the round, and return the region that a card may cover."""
        if self._ghost:
            self._ghost.keep_up_with(self.simulation)
            self.view.ghost = self._ghost.playback.simulation.game
            corner = self.view.against_ghost(self.view.ghost)
        body = header(canvas, _(self.simulation.spec.title), self.subtitle, corner)
        return self.view.draw(body, self.simulation.now)

    @property
    def result_style(self) -> Style:
        return {"win": GOOD, "draw": PRIZE}.get(self.view.outcome or "", BAD)

    def result_lines(self, score: Line | None = None) -> list[Line]:
        """How a finished round went. The headline comes first, and `score` replaces the usual."""
        simulation = self.simulation
        headline, cause = self.view.verdict()
        if simulation.resigned:
            headline, cause = _("Given up"), _("The round was restarted.")
        facts, advice = [*self.view.result_facts()], self.view.advice()
        if simulation.mode.timed:
            facts.append((_("Time"), clock(simulation.now)))
        if self._ghost and simulation.mode.timed:
            facts.insert(0, (_("Ghost"), self._ghost.playback.record.score))
        return [
            Line(headline, style=inverted(self.result_style)),
            GAP,
            *([note(cause, PLAIN, priority=0, centered=True), GAP] if cause else ()),
            score or Line(*self.view.score(), PRIZE, large=bool(simulation.mode.seats)),
            *(Line(label, value, priority=2) for label, value in facts),
            *([GAP, note(advice, Style(BLUE), priority=2, centered=True)] if advice else ()),
        ]
