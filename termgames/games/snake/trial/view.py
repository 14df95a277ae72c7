"""A trial on the screen."""

from collections.abc import Sequence

from termgames.drawing.camera import draw_still
from termgames.drawing.canvas import Canvas
from termgames.drawing.panels import GAP, Line
from termgames.drawing.style import BAD, PRIZE, STRONG, Style
from termgames.engine.game import Game
from termgames.engine.view import lead_in_words
from termgames.games.snake.art import scenery, skins
from termgames.games.snake.options import TrialOptions
from termgames.games.snake.realtime.view import BANNER_MS
from termgames.games.snake.stages.view import StagesView
from termgames.games.snake.trial.rules import TRIAL_MS, Trial, lay_out, stage_of
from termgames.i18n import N_, _
from termgames.text import seconds_until, spell_stars

HURRY_SECONDS = 5


class TrialView(StagesView):
    game: Trial
    goal = N_("Score as much as you can before the time is up.")

    def points(self) -> int:
        return self.game.points

    def verdict(self) -> tuple[str, str]:
        return super().verdict() if self.game.bump else (_("Time is up"), "")

    def score(self) -> tuple[str, object]:
        return _("Stars"), spell_stars(self.game.score)

    def result_facts(self) -> Sequence[tuple[str, object]]:
        return (_("Score"), self.game.points), *super().result_facts()[1:]

    def against_ghost(self, ghost: Game) -> str:
        assert isinstance(ghost, Trial)
        return lead_in_words(self.game.points - ghost.points)

    def next_star(self) -> str:
        goals = self.game.goals[self.game.score :]
        return _("Next star: {count} points", count=goals[0]) if goals else ""

    def facts(self, now: int) -> list[Line]:
        game = self.game
        left = max(0, seconds_until(game.ends_at or now + TRIAL_MS, now))
        clock = Line(_("Seconds"), left, BAD if left <= HURRY_SECONDS else STRONG)
        goal = game.goals[min(game.score, len(game.goals) - 1)]
        stars = Line(spell_stars(game.score), goal, PRIZE, priority=1, meter=(game.points, goal))
        return [clock, GAP, stars, *super().facts(now)[1:]]

    def message(self, now: int) -> tuple[str, Style] | None:
        game = self.game
        if game.score and now < game.star_at + BANNER_MS:
            return f"{_('A star!')} {spell_stars(game.score)}", PRIZE
        return super().message(now)

    def is_new_stage(self, now: int) -> bool:
        return False


def draw_poster(canvas: Canvas, options: TrialOptions, whole: bool) -> None:
    field, snake = lay_out(stage := stage_of(options))
    ground = scenery.ground(field, scenery.PALETTES[stage - 1])
    draw_still(canvas, scenery.camera(field), ground, skins.body(snake, snake.cells()), snake.head)
