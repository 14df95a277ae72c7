"""The screens that a mode brings, in place of the usual ones."""

from termgames.engine.mode import Mode
from termgames.engine.spec import GameSpec
from termgames.player.kinds import Kind
from termgames.player.round import Round
from termgames.player.session import Session
from termgames.ui.screen import Screen
from termgames.ui.screens import routes
from termgames.ui.screens.course.map import CourseScreen
from termgames.ui.screens.course.results import CourseResultsScreen
from termgames.ui.screens.play.results import ResultsScreen
from termgames.ui.screens.play.scene import Scene


def opening_screen(session: Session, spec: GameSpec, mode: Mode) -> Screen | None:
    """The screen that choosing a mode opens; None if it goes straight into a round."""
    return CourseScreen(session, spec) if mode.course else None


def results_screen(round: Round, scene: Scene) -> Screen:
    if round.challenge:
        return routes.challenge_results(round, scene)
    if round.mode.course and round.kind in (Kind.FREE, Kind.SEEDED):
        return CourseResultsScreen(round, scene)
    return ResultsScreen(round, scene)
