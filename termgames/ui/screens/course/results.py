"""The result of a level in a course, which leads on to the next level."""

from termgames.drawing.panels import Line
from termgames.engine import keys
from termgames.i18n import N_
from termgames.player.progress import with_next_level
from termgames.player.round import Round
from termgames.ui.commands import TABLE
from termgames.ui.screen import Controls, Navigation, Replace
from termgames.ui.screens import routes
from termgames.ui.screens.course.map import CourseScreen
from termgames.ui.screens.play.results import ResultsScreen


class CourseResultsScreen(ResultsScreen):
    def onward_controls(self) -> Controls:
        return [
            keys.CONFIRM.does(self._next_level, N_("next"), guarded=True),
            keys.RESTART.does(self._again, N_("again")),
        ]

    def table_controls(self) -> Controls:
        spec, mode = self._round.spec, self._round.mode
        return [TABLE.does(lambda: Replace(CourseScreen(self.session, spec, mode)), N_("map"))]

    def comparison(self, columns: int) -> list[Line]:
        return []  # The stars say how good the round was.

    def _next_level(self) -> Navigation:
        session, spec, mode = self.session, self._round.spec, self._round.mode
        assert mode.course
        level = str(self._round.table.settings.get(mode.course.option.name))
        choices = with_next_level(session, spec, spec.choice_of(mode), after=level)
        return Replace(
            routes.play(Round.new(session, spec, spec.prepare(choices, session.library), None))
        )
