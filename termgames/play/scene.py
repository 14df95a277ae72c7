"""A round on the screen, whether it is played, watched or over."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from termgames.drawing.canvas import Canvas
from termgames.drawing.panels import GAP, Line, note
from termgames.drawing.style import BAD, BLUE, GOOD, MUTED, PLAIN, PRIZE, STRONG, Style, inverted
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


class ResultCard(NamedTuple):
    """The parts of a finished round's card."""

    verdict: Line
    score: Line
    details: list[Line]
    has_winner: bool

    @property
    def head(self) -> list[Line]:
        """The card leads with the winner, or else with the score."""
        if self.has_winner:
            return [self.verdict, GAP, self.score]
        return [self.score, GAP, self.verdict]


class Scene:
    """A round and its view, under a header."""

    def __init__(self, simulation: Simulation, subtitle: str, ghost: Ghost | None = None) -> None:
        self.simulation = simulation
        self.subtitle = subtitle
        self._ghost = ghost
        # The game time that was last drawn, and whether the round was over.
        self._moment = -1, False
        self._reached_at = 0  # The picture reached that moment at this real time.
        self._pictured_game_time = 0
        self.view: View[Game] = simulation.mode.code.view(simulation.game, simulation.options)

    def follow(self, simulation: Simulation) -> None:
        """Show another moment of the same round, with the view's toggles as they are."""
        self.simulation = simulation
        self.view.game = simulation.game

    def draw(
        self, canvas: Canvas, corner: str = "", pace: float = 1, corner_style: Style = MUTED
    ) -> Canvas:
        """Draw the round, and return the region that a card may cover.

        `pace` is how fast its clock runs from here on: 0 while it stands still.
        """
        simulation = self.simulation
        motion = canvas.motion
        # The rules' clock moves only now and then, and stops at the end. The picture's goes on.
        moment = simulation.now, simulation.over
        if moment != self._moment:
            self._reach(moment, motion.now)
        rate = 1 if simulation.over else pace
        now = simulation.now + int((motion.now - self._reached_at) * rate)
        now = min(now, simulation.wake_at or now)
        self._pictured_game_time = now
        motion.pace = 0 if simulation.over else pace
        motion.has_effects &= bool(pace) or simulation.over
        if self._ghost:
            self.view.ghost_lead = self._ghost.keep_up_with(simulation)
            self.view.ghost = self._ghost.playback.simulation.game
            corner = self.view.against_ghost(self.view.ghost)
        body = header(canvas, _(self.simulation.spec.title), self.subtitle, corner, corner_style)
        area = self.view.draw(body, now)
        if motion.pace and motion.redraw_at and simulation.wake_at:
            redrawn = now + (motion.redraw_at - motion.now) * motion.pace
            if redrawn > simulation.wake_at - NEAR_STEP_MS:
                motion.redraw_at = None  # The effect goes on in the step's frame.
        return area

    def _reach(self, moment: tuple[int, bool], real_time: int) -> None:
        """Start the picture's clock from a new moment of the rules."""
        game_time = moment[0]
        lead = 0
        if game_time > self._moment[0]:
            # A room can tell a time that the picture has passed. The picture does not go back.
            lead = max(0, self._pictured_game_time - game_time)
        self._moment = moment
        self._reached_at = real_time - lead

    @property
    def result_style(self) -> Style:
        return {"win": GOOD, "draw": PRIZE}.get(self.view.outcome or "", BAD)

    def result_card(self, score: Line | None = None) -> ResultCard:
        """How a finished round went."""
        simulation = self.simulation
        mode = simulation.mode
        headline, cause = self.view.verdict()
        if simulation.resigned:
            headline = _("Given up")
            cause = ""
        elif simulation.fault:
            headline = _("Fault")
            cause = sentence(_(FAULTS[simulation.fault]))
        score = score or Line(*self.view.score(), PRIZE, large=bool(mode.seats))
        if mode.seats and simulation.game.cause == "forfeit" and not simulation.resigned:
            score = note(_("by forfeit"), STRONG, priority=0, centered=True)
        return ResultCard(
            verdict=Line(headline, style=inverted(self.result_style)),
            score=score,
            details=self._details(cause),
            has_winner=bool(mode.winnable or mode.seats or mode.course),
        )

    def result_lines(self) -> list[Line]:
        card = self.result_card()
        return [*card.head, *card.details]

    def _details(self, cause: str) -> list[Line]:
        facts = list(self.view.result_facts())
        if self.simulation.mode.timed:
            facts.append((_("Time"), clock(self.simulation.now)))
            if self._ghost:
                facts.insert(0, (_("Ghost"), self._ghost.playback.record.score))
        lines = [GAP]
        if cause:
            lines += note(cause, PLAIN, priority=0, centered=True), GAP
        lines += (Line(label, value, priority=2) for label, value in facts)
        if advice := self.view.advice():
            lines += GAP, note(advice, Style(BLUE), priority=2, centered=True)
        return lines
