"""Real-time Snake on the screen."""

from collections.abc import Iterator, Sequence
from itertools import repeat

from termgames.drawing.canvas import Canvas
from termgames.drawing.panels import GAP, Layout, Line, note
from termgames.drawing.sprite import Sprite
from termgames.drawing.style import ACCENT, BAD, GOOD, MUTED, PRIZE, Style
from termgames.engine.grid import Cell
from termgames.engine.keys import Control
from termgames.engine.view import Controls, View
from termgames.games.snake.arena import Obstacle
from termgames.games.snake.art import scenery, skins, sprites
from termgames.games.snake.art.inspector import draw_inspector
from termgames.games.snake.keys import INSPECT, STEER
from termgames.games.snake.options import SnakeOptions
from termgames.games.snake.realtime.rules import Bite, SnakeGame
from termgames.games.snake.stages import rules, rules_v1
from termgames.games.snake.stages.layouts import layout_of
from termgames.games.snake.stages.rules import Stages
from termgames.games.snake.stages.rules_v1 import FixedV1
from termgames.i18n import N_, _
from termgames.text import seconds_until

POP_MS, BANNER_MS = 500, 2000
BITES_PER_LOOK = 10  # in the classic mode, which has no stages to change the colours
_HITS = {
    "wall": N_("You hit the wall"),
    "body": N_("You hit your own body"),
    "block": N_("You hit a block"),
}
_GOALS = {
    "fixed": N_("Take the shortest way to the food. Each bite leaves blocks."),
    "classic": N_("Each bite makes you longer. Fill the board to win."),
    "practice": N_("No crashes. Each digit of d is a step: 1 left, 2 right, 3 up, 4 down."),
}


class SnakeView(View[SnakeGame]):
    def __init__(self, game: SnakeGame, options: SnakeOptions) -> None:
        super().__init__(game)
        self._mode = options.mode
        self._inspecting = options.inspect or options.mode == "practice"
        self._blocked: Obstacle | None = None  # what the first arrow would have hit
        self._camera = scenery.camera(game.arena)

    def controls(self) -> Controls:
        return [STEER.each(self._steer)]

    def toggles(self) -> Sequence[Control[None]]:
        return [INSPECT.does(self._toggle_inspector)]

    def verdict(self) -> tuple[str, str]:
        game = self.game
        if game.outcome == "win":
            return _("You win"), _("You filled the board")
        if self._mode == "practice" or game.bump is None:
            return _("Game over"), _("No move is left")
        return _("Game over"), _(_HITS[game.bump.obstacle])

    def story(self) -> Sequence[tuple[str, object]]:
        game = self.game
        reached = (_("Stage"), game.stage) if self._mode == "fixed" else (_("Length"), game.length)
        best = [(_("Best run"), f"x{game.best_multiplier}")] if isinstance(game, Stages) else []
        return reached, (_("Eaten"), game.eaten), *best

    def summary(self) -> str:
        reached = _("stage {stage}", stage=self.game.stage) + ", " if self._mode == "fixed" else ""
        return reached + _("{count} eaten", count=self.game.eaten)

    def draw(self, canvas: Canvas, now: int) -> Canvas:
        game, camera, layout = self.game, self._camera, Layout(canvas, self._camera.size)
        look = game.eaten // BITES_PER_LOOK if self._mode == "classic" else game.stage - 1
        palette = scenery.PALETTES[look % len(scenery.PALETTES)]
        ground, pieces = scenery.ground(game.arena, palette), self._pieces(palette)
        camera.draw(layout.board, layout.scale, game.snake.head, ground, pieces, palette)
        if game.bite and now < game.bite.at + POP_MS and not game.outcome:
            self._draw_points(game.bite, layout.scale)
        if game.food:
            camera.point_to(game.food, sprites.FOOD.style)
        goal = note(_(_GOALS[self._mode]), spare=6)
        layout.show(
            [Line(_("Score"), game.score, PRIZE, large=True), GAP, *self._facts(), GAP, goal]
        )
        if self._inspecting:
            draw_inspector(layout, camera, game.snake, game.crawler.cells, f"{game.step_ms} ms")
        if not game.outcome and (message := self._message(now)):
            layout.banner(*message)
        return layout.card(camera.column_of(game.snake.head))

    def _steer(self, direction: str) -> str | None:
        waiting = not self.game.started and self._mode != "practice"
        self._blocked = self.game.first_obstacle(direction) if waiting else None
        return None if self._blocked else direction

    def _toggle_inspector(self) -> None:
        self._inspecting = not self._inspecting

    def _pieces(self, palette: scenery.Palette) -> Iterator[tuple[Cell, Sprite]]:
        game, skin = self.game, skins.GREEN
        if (ghost := self.ghost) and not ghost.outcome:
            yield from skins.body(ghost.snake, ghost.crawler.cells, ghost.heading, skins.GHOST)
        if isinstance(game, Stages):
            skin = skins.LADEN if game.trail else skin
            yield from ((cell, sprites.NEXT_FOOD) for cell in [game.next_food] if cell)
            yield from zip(game.rising, repeat(scenery.rising_wall(palette)))
            yield from zip(game.walls, repeat(scenery.wall(palette)))
            yield from zip(game.blocks - game.walls, repeat(sprites.BLOCK))
            yield from ((bonus.cell, sprites.BONUS) for bonus in [game.bonus] if bonus)
        else:
            yield from zip(game.blocks, repeat(sprites.BLOCK))
        if game.food:
            yield game.food, sprites.FOOD
        yield from skins.body(game.snake, game.crawler.cells, game.heading, skin)
        if game.bump and game.outcome:
            yield game.bump.cell, sprites.CRASH

    def _draw_points(self, bite: Bite, scale: int) -> None:
        """Beside the bite, on cells where it hides nothing."""
        game, (x, y), text = self.game, bite.cell, f"+{bite.worth}"
        taken, span = {*game.crawler.occupied, *game.blocks, game.food}, -(-len(text) // scale)
        for left, row in (x + 1, y - 1), (x - span, y - 1), (x + 1, y + 1), (x - span, y + 1):
            cells = [(left + step, row) for step in range(span)]
            if scale > 1 and taken.isdisjoint(cells) and all(map(game.arena.is_floor, cells)):
                self._camera.label(cells[0], text, PRIZE)
                return

    def _message(self, now: int) -> tuple[str, Style] | None:
        game = self.game
        if self._blocked:
            return _("That way is blocked: pick another"), BAD
        if game.bump and (game.wake_at is None or now < game.bump.at + BANNER_MS):
            return _("{cause}: turn", cause=_(_HITS[game.bump.obstacle])), BAD
        if not game.started:
            return _("Press an arrow key to start"), PRIZE
        if game.stage > 1 and now < game.stage_began + BANNER_MS:
            named = isinstance(game, Stages) and game.brings_walls
            name = f": {_(layout_of(game.stage).name)}" if named else ""
            return _("Stage {stage}", stage=game.stage) + name, GOOD
        if isinstance(game, Stages) and game.bonus:
            points, seconds = game.bonus_worth, seconds_until(game.bonus.until, now)
            text = _("Golden fruit: {points} for {seconds} s", points=points, seconds=seconds)
            return text, PRIZE
        return None

    def _facts(self) -> list[Line]:
        game = self.game
        worth = Line(_("Food worth"), game.worth, sprites.FOOD.style, spare=2)
        if isinstance(game, Stages):
            run = game.multiplier, rules.TOP_MULTIPLIER
            multiplier = Line(_("Multiplier"), f"x{game.multiplier}", ACCENT, spare=1, meter=run)
            worth = worth if game.on_course else worth._replace(style=MUTED)
            return [self._stage(rules.FOODS_PER_STAGE), GAP, multiplier, GAP, worth]
        if isinstance(game, FixedV1):
            freshness = worth._replace(meter=(game.worth, rules_v1.FRESH_WORTH))
            return [self._stage(rules_v1.FOODS_PER_STAGE), GAP, freshness]
        filled = (game.length, game.arena.floor_size) if self._mode == "classic" else None
        length = Line(_("Length"), game.length, GOOD, meter=filled)
        return [length, GAP, Line(_("Eaten"), game.eaten, spare=1)]

    def _stage(self, foods: int) -> Line:
        game = self.game
        return Line(_("Stage"), game.stage, sprites.BLOCK.style, meter=(game.eaten_in_stage, foods))
