"""Stages and trials on the screen."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat
from typing import TypeVar, cast

from termgames.drawing.camera import draw_still
from termgames.drawing.canvas import Canvas
from termgames.drawing.effects import STAR, Effect
from termgames.drawing.panels import GAP, Line
from termgames.drawing.sprites import Sprite
from termgames.drawing.style import ACCENT, BAD, GOOD, MUTED, PRIZE, Style
from termgames.engine.game import Game
from termgames.engine.grid import Cell
from termgames.engine.view import Tip, View, in_rows, lead_in_words
from termgames.games.snake import art
from termgames.games.snake.options import SnakeOptions, TrialOptions
from termgames.games.snake.realtime import SnakeGame
from termgames.games.snake.realtime_view import BANNER_MS, SnakeView
from termgames.games.snake.stages import (
    FOODS_PER_STAGE,
    FRESH_WORTH,
    TOP_MULTIPLIER,
    Stages,
    StagesV1,
    Trial,
    lay_out,
    plan_of,
    stage_of,
)
from termgames.i18n import N_, _
from termgames.text import seconds_until, spell_stars

G = TypeVar("G", Stages, StagesV1)


def new_view(game: SnakeGame, options: SnakeOptions) -> View[SnakeGame]:
    """The view for whichever version of the rules the game has."""
    if isinstance(game, StagesV1):
        return cast(View[SnakeGame], StagesV1View(game, options))
    assert isinstance(game, Stages)
    return cast(View[SnakeGame], StagesView(game, options))


class _AnyStagesView(SnakeView[G]):
    goal = N_("Take the shortest way to the food. Each bite leaves blocks.")

    def result_facts(self) -> Sequence[tuple[str, object]]:
        return (_("Stage"), self.game.stage), (_("Eaten"), self.game.eaten)

    def summary(self) -> str:
        return f"{_('stage {stage}', stage=self.game.stage)}, {super().summary()}"

    def palette_number(self) -> int:
        return self.game.stage - 1

    def message(self, now: int) -> tuple[str, Style] | None:
        title = (self.stage_title(), GOOD) if self.is_new_stage(now) else None
        return super().message(now) or title

    def is_new_stage(self, now: int) -> bool:
        return self.game.stage > 1 and now < self.game.stage_began + BANNER_MS

    def stage_title(self) -> str:
        return _("Stage {stage}", stage=self.game.stage)

    def stage_line(self) -> Line:
        eaten = self.game.eaten_in_stage, FOODS_PER_STAGE
        return Line(_("Stage"), self.game.stage, Style(art.BLOCK_COLOR, bold=True), meter=eaten)

    def worth_line(self) -> Line:
        return Line(_("Food worth"), self.game.worth, art.FOOD_STYLE, priority=2)


class StagesV1View(_AnyStagesView[StagesV1]):
    def facts(self, now: int) -> list[Line]:
        freshness = self.worth_line()._replace(meter=(self.game.worth, FRESH_WORTH))
        return [self.stage_line(), GAP, freshness]


class StagesView(_AnyStagesView[Stages]):
    tips = (
        Tip(
            "multiplier",
            lambda game: game.multiplier > 1,
            N_("A shortest way raises the multiplier"),
        ),
        Tip("blocks", lambda game: game.blocks, N_("Each bite leaves blocks behind you")),
        Tip("budget", lambda game: not game.on_course, N_("Out of steps: the food loses worth")),
        Tip("dot", lambda game: game.eaten > 1, N_("The small dot is the next food")),
        Tip("golden", lambda game: game.bonus, N_("Golden fruit keeps your multiplier")),
        Tip("rising", lambda game: game.rising, N_("Shaded cells are about to be walls")),
    )

    def grid(self) -> Sequence[str]:
        return in_rows("".join("+" if direct else "~" for direct in self.game.direct_bites) + "-")

    def result_facts(self) -> Sequence[tuple[str, object]]:
        return *super().result_facts(), (_("Best run"), f"x{self.game.best_multiplier}")

    def scenery_pieces(self, palette: art.Palette) -> Iterable[tuple[Cell, Sprite]]:
        game = self.game
        if game.next_food:
            yield game.next_food, art.NEXT_FOOD
        if game.rising or game.walls:
            yield from zip(game.rising, repeat(art.rising_wall(palette)))
            yield from zip(game.walls, repeat(art.wall(palette)))
        yield from zip(game.blocks - game.walls, repeat(art.BLOCK))
        if game.bonus:
            yield game.bonus.cell, art.BONUS

    def progress_lines(self, now: int) -> list[Line]:
        return [self.stage_line()]

    def facts(self, now: int) -> list[Line]:
        game = self.game
        run = game.multiplier, TOP_MULTIPLIER
        multiplier = Line(_("Multiplier"), f"x{game.multiplier}", ACCENT, priority=1, meter=run)
        worth = self.worth_line()
        if not game.on_course:
            worth = worth._replace(style=MUTED)
        return [*self.progress_lines(now), GAP, multiplier, GAP, worth]

    def message(self, now: int) -> tuple[str, Style] | None:
        game = self.game
        if message := super().message(now):
            return message
        if game.lost_run and now < game.lost_run[0] + BANNER_MS:
            return _("x{count} lost: too many steps", count=game.lost_run[1]), BAD
        if not game.bonus:
            return None
        points = game.bonus_worth
        seconds = seconds_until(game.bonus.until, now)
        return _("Golden fruit: {points} for {seconds} s", points=points, seconds=seconds), PRIZE

    def stage_title(self) -> str:
        if not self.game.brings_walls:
            return super().stage_title()
        return f"{super().stage_title()}: {_(plan_of(self.game.stage).name)}"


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
        facts = dict(super().result_facts())
        del facts[_("Stage")]  # A trial has only one.
        return (_("Score"), self.game.points), *facts.items()

    def against_ghost(self, ghost: Game) -> str:
        assert isinstance(ghost, Trial)
        return lead_in_words(self.game.points - ghost.points)

    def next_star(self) -> str:
        goals = self.game.goals[self.game.score :]
        return _("Next star: {count} points", count=goals[0]) if goals else ""

    def progress_lines(self, now: int) -> list[Line]:
        game = self.game
        goal = game.goals[min(game.score, len(game.goals) - 1)]
        stars = Line(spell_stars(game.score), goal, PRIZE, priority=1, meter=(game.points, goal))
        return [stars]

    def message(self, now: int) -> tuple[str, Style] | None:
        game = self.game
        if game.score and now < game.latest_star_at + BANNER_MS:
            return f"{_('A star!')} {spell_stars(game.score)}", PRIZE
        return super().message(now)

    def effects(self, now: int) -> Iterator[tuple[Effect, Cell, int]]:
        yield from super().effects(now)
        if self.game.score and self.game.bite:
            yield STAR, self.game.bite.cell, now - self.game.latest_star_at

    def is_new_stage(self, now: int) -> bool:
        return False


def draw_poster(canvas: Canvas, options: TrialOptions, whole: bool) -> None:
    stage = stage_of(options)
    field, snake = lay_out(stage)
    ground = art.ground(field, art.PALETTES[stage - 1])
    draw_still(canvas, art.camera(field), ground, art.body(snake, snake.cells()), snake.head)
