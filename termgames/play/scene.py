"""A round on the screen, whether it is played, watched or over."""

from __future__ import annotations

from typing import TYPE_CHECKING

from termgames.drawing.canvas import Canvas
from termgames.drawing.panels import GAP, Line, note
from termgames.drawing.style import BAD, BLUE, GOOD, PLAIN, PRIZE, STRONG, Style, inverted
from termgames.engine.game import Game
from termgames.engine.record import FAULTS
from termgames.engine.simulation import Simulation
from termgames.engine.view import View
from termgames.i18n import _
from termgames.text import clock, sentence
from termgames.ui.page import header
from termgames.ui.screen import (
    NEAR_STEP_MS,
)

if TYPE_CHECKING:
    from termgames.engine.playback import Ghost


class Scene:
    """A round and its view, under a header."""

    def __init__(self, simulation: Simulation, subtitle: str, ghost: Ghost | None = None) -> None:
        self.simulation = simulation
        self.subtitle = subtitle
        self._ghost = ghost
        # The second is a real time.
        self._moment = (-1, False)
        self._reached_at = 0
        self._pictured = 0  # This is the game time of the last picture.
        self.view: View[Game] = simulation.mode.code.view(simulation.game, simulation.options)

    def follow(self, simulation: Simulation) -> None:
        """Show another moment of the same round, with the view's toggles as they are."""
        self.simulation = simulation
        self.view.game = simulation.game

    def draw(self, canvas: Canvas, corner: str = "", pace: float = 1) -> Canvas:
        """Draw the round, and return the region that a card may cover.

        `pace` is how fast its clock runs from here on: 0 while it stands still.
        """
        simulation = self.simulation
        motion = canvas.motion
        if self._moment != (moment := (simulation.now, simulation.over)):
            # A room can tell a time that the picture has passed. The picture does not go back.
            lead = self._pictured - simulation.now if simulation.now > self._moment[0] else 0
            self._moment = moment
            self._reached_at = motion.now - max(0, lead)
        # The rules' clock moves only now and then, and stops at the end. The picture's goes on.
        now = simulation.now + int((motion.now - self._reached_at) * (simulation.over or pace))
        self._pictured = now = min(now, simulation.wake_at or now)
        motion.pace = 0 if simulation.over else pace
        motion.has_effects &= bool(pace) or simulation.over
        if self._ghost:
            self.view.ghost_lead = self._ghost.keep_up_with(simulation)
            self.view.ghost = self._ghost.playback.simulation.game
            corner = self.view.against_ghost(self.view.ghost)
        body = header(canvas, _(self.simulation.spec.title), self.subtitle, corner)
        area = self.view.draw(body, now)
        if motion.pace and motion.redraw_at and simulation.wake_at:
            redrawn = now + (motion.redraw_at - motion.now) * motion.pace
            if redrawn > simulation.wake_at - NEAR_STEP_MS:
                motion.redraw_at = None  # The effect goes on in the step's frame.
        return area

    @property
    def result_style(self) -> Style:
        return {"win": GOOD, "draw": PRIZE}.get(self.view.outcome or "", BAD)

    def result_lines(self, score: Line | None = None) -> list[Line]:
        """How a finished round went. It leads with the winner, or else with the score."""
        simulation = self.simulation
        headline, cause = self.view.verdict()
        if simulation.resigned:
            headline = _("Given up")
            cause = _("The round was restarted.")
        elif simulation.fault:
            headline = _("Fault")
            cause = sentence(_(FAULTS[simulation.fault]))
        facts = [*self.view.result_facts()]
        advice = self.view.advice()
        if simulation.mode.timed:
            facts.append((_("Time"), clock(simulation.now)))
        if self._ghost and simulation.mode.timed:
            facts.insert(0, (_("Ghost"), self._ghost.playback.record.score))
        mode = simulation.mode
        verdict = Line(headline, style=inverted(self.result_style))
        score = score or Line(*self.view.score(), PRIZE, large=bool(mode.seats))
        has_winner = mode.winnable or mode.seats or mode.course
        if mode.seats and simulation.game.cause == "forfeit" and not simulation.resigned:
            score = note(_("by forfeit"), STRONG, 0, centered=True)
        return [
            *((verdict, GAP, score) if has_winner else (score, GAP, verdict)),
            GAP,
            *([note(cause, PLAIN, priority=0, centered=True), GAP] if cause else ()),
            *(Line(label, value, priority=2) for label, value in facts),
            *([GAP, note(advice, Style(BLUE), priority=2, centered=True)] if advice else ()),
        ]
