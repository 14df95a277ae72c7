"""The result of an entry of a course, which leads on to the next entry."""

from termgames.drawing.panels import GAP, Line, note
from termgames.drawing.style import ACCENT, PRIZE
from termgames.engine import keys
from termgames.i18n import N_, _
from termgames.player import progress
from termgames.player.round import Round
from termgames.text import spell_stars
from termgames.ui.commands import TABLE
from termgames.ui.screen import Controls, Navigation, Replace, Screen
from termgames.ui.screens.course.map import CourseScreen, starting
from termgames.ui.screens.play.playing import play
from termgames.ui.screens.play.results import SPARKLES, ResultsScreen
from termgames.ui.screens.play.scene import Scene

SPARKLES_PER_STAR = 3


class CourseRound(Round):
    def results_screen(self, scene: Scene) -> Screen:
        return CourseResultsScreen(self, scene)


class CourseResultsScreen(ResultsScreen):
    def onward_controls(self) -> Controls:
        if not self._game.score:
            return [
                keys.CONFIRM.does(self._again, N_("again"), guarded=True),
                keys.RESTART.does(self._again, ""),
            ]
        return [
            keys.CONFIRM.does(self._next_entry, N_("next"), guarded=True),
            keys.RESTART.does(self._again, N_("again")),
        ]

    def table_controls(self) -> Controls:
        spec = self._round.spec
        return [TABLE.does(lambda: Replace(CourseScreen(self.session, spec)), N_("map"))]

    def card_lines(self, columns: int) -> list[Line]:
        """The stars land one by one."""
        stars = self._game.score
        is_landing = self.wake_at is not None and self._sparkle < SPARKLES
        landed = min(stars, 1 + self._sparkle // SPARKLES_PER_STAR) if is_landing else stars
        lines = self._scene.result_lines(
            Line(_("Stars"), spell_stars(landed), PRIZE, large=stars > 0)
        )
        aim = self._scene.view.next_star()
        return [*lines, *([GAP, note(aim, ACCENT, 1, centered=True)] if aim else [])]

    def _next_entry(self) -> Navigation:
        session, spec = self.session, self._round.spec
        entry = progress.entry_of(spec, self._round.table.settings)
        after = progress.next_entry(session, spec, 0 if entry is None else entry + 1)
        return play(starting(session, spec, progress.choices_for(spec, after)), Replace)
