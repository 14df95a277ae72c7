"""A race of the course on the screen."""

from termgames.drawing.canvas import Canvas
from termgames.drawing.panels import GAP, Line, note
from termgames.drawing.style import PLAIN, PRIZE, Style
from termgames.games.berg.course.rules import CourseRace
from termgames.games.berg.race.base import Race
from termgames.games.berg.race.view import RACE_TIPS, RaceView
from termgames.i18n import _
from termgames.text import spell_stars, wrap

STAR_MS = 1200
PANEL_FROM = 60  # A narrower window has no panel, so the note goes under the map.


class CourseView(RaceView[CourseRace]):
    tips = RACE_TIPS

    def race_of(self, game: CourseRace) -> Race:
        return game

    def verdict(self) -> tuple[str, str]:
        game = self.game
        why = _("Bob took too many for another star.") if self.next_star() else ""
        why = _("Bill caught you.") if game.caught_for_good else why
        return _("You win") if game.score else _("You lose"), f"{self.summary()}\n{why}"

    def score(self) -> tuple[str, object]:
        return _("Stars"), spell_stars(self.game.score)

    def advice(self) -> str:
        return _(self.game.note) if self.next_star() else ""

    def next_star(self) -> str:
        goals = self.game.goals[self.game.score :]
        return _("Next star: {count} coins", count=goals[0]) if goals else ""

    def draw(self, canvas: Canvas, now: int) -> Canvas:
        card = super().draw(canvas, now)
        if canvas.width < PANEL_FROM and self.game.starts_at is None:
            lines = wrap(_(self.game.note), canvas.width)
            canvas.paragraph(canvas.height - len(lines), "\n".join(lines), centered=True)
        return card

    def facts(self, now: int) -> list[Line]:
        game = self.game
        goals = Line(spell_stars(game.score), " ".join(map(str, game.goals)), PRIZE, priority=1)
        return [*self.counters(large=False), goals, GAP, note(_(game.note), PLAIN, priority=1)]

    def message(self, now: int) -> tuple[str, Style] | None:
        if self.game.score and now < self.game.star_at + STAR_MS:
            return f"{_('A star!')} {spell_stars(self.game.score)}", PRIZE
        return super().message(now)
