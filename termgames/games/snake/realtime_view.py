"""Real-time Snake on the screen, with the classic and the practice mode."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat
from typing import TypeVar

from termgames.drawing.camera import Piece
from termgames.drawing.canvas import Canvas
from termgames.drawing.effects import BITE, CRASH, Effect
from termgames.drawing.figures import Glide
from termgames.drawing.panels import GAP, Line, layout_for, note
from termgames.drawing.sprites import Sprite
from termgames.drawing.style import BAD, GOOD, PRIZE, STRONG, Style, inverted
from termgames.engine.grid import Cell
from termgames.engine.keys import Control
from termgames.engine.view import Controls, View, in_rows
from termgames.games.snake import art
from termgames.games.snake.field import Obstacle
from termgames.games.snake.inspector import draw_inspector, last_step
from termgames.games.snake.keys import INSPECT, STEER
from termgames.games.snake.options import SnakeOptions
from termgames.games.snake.realtime import Bite, Bump, Classic, Practice, SnakeGame
from termgames.i18n import N_, _
from termgames.text import seconds_until

POP_MS = 700
HURRY_SECONDS = 5
RISE_MS = 250
BANNER_MS = 2000
G = TypeVar("G", bound=SnakeGame)
_HITS = {
    "wall": N_("You hit the wall"),
    "body": N_("You hit your own body"),
    "block": N_("You hit a block"),
}
_OBSTACLES = {"wall": N_("wall"), "body": N_("body"), "block": N_("block")}


class SnakeView(View[G]):
    """What the views of the real-time modes share: the board, the score and the inspector."""

    goal: str  # The panel says this under the facts.

    def __init__(self, game: G, options: SnakeOptions) -> None:
        super().__init__(game, options)
        self.inspecting = options.inspect
        self._blocked: Obstacle | None = None  # The first arrow would have run into this.
        self._camera = art.camera(game.field)
        self._controls = [STEER.each(self.steer)]
        self._toggles = [INSPECT.does(self._toggle_inspector, "")]

    def controls(self) -> Controls:
        return self._controls

    def toggles(self) -> Sequence[Control[None]]:
        return self._toggles

    def verdict(self) -> tuple[str, str]:
        if self.game.is_time_up:
            return _("Time is up"), ""
        bump = self.game.bump
        return _("Game over"), _(_HITS[bump.obstacle]) if bump else _("No move is left")

    def result_facts(self) -> Sequence[tuple[str, object]]:
        return (_("Length"), self.game.length), (_("Eaten"), self.game.eaten)

    def summary(self) -> str:
        return _("{count} eaten", count=self.game.eaten)

    def draw(self, canvas: Canvas, now: int) -> Canvas:
        game = self.game
        camera = self._camera
        layout = layout_for(canvas, self._camera, is_over=bool(self.game.outcome))
        palette = art.PALETTES[self.palette_number() % len(art.PALETTES)]
        ground = art.ground(game.field, palette)
        pieces, glides = self._pieces(palette, now)
        camera.draw(layout.board, layout.scale, game.snake.head, ground, pieces, palette, glides)
        for effect in self.effects(now):
            camera.burst(*effect)
        if game.bite and now < game.bite.at + POP_MS and not game.outcome:
            self._draw_points(game.bite, layout.scale.side, now)
        if game.bump and game.outcome and layout.scale.side > 1:
            self._name_the_obstacle(game.bump, layout.scale.side)
        if game.food:
            camera.point_to(game.food, art.FOOD_STYLE)
        score = Line(_("Score"), self.points(), PRIZE, large=True)
        facts = [*self._clock(now), *self.facts(now), *self.link_lines()]
        layout.show([score, GAP, *facts, GAP, note(_(self.goal), priority=6)])
        if self.inspecting:
            remark = f"{game.step_ms} ms" if self.seats else last_step(game.body)
            draw_inspector(layout, camera, game.snake, game.body.cells, remark)
        if not game.outcome and (message := self.message(now)):
            layout.banner(*message)
        return layout.card(camera.column_of(game.snake.head))

    def steer(self, direction: str) -> str | None:
        self._blocked = None if self.game.started else self.game.first_obstacle(direction)
        return None if self._blocked else direction

    def points(self) -> int:
        return self.game.score

    def grid(self) -> Sequence[str]:
        return in_rows("+" * self.game.eaten + "-")

    def palette_number(self) -> int:
        return 0

    def effects(self, now: int) -> Iterator[tuple[Effect, Cell, int]]:
        """The effect, the cell and the age of each of the latest events."""
        if bite := self.game.bite:
            yield BITE, bite.cell, now - bite.at
        if bump := self.game.bump:
            yield CRASH, bump.cell, now - bump.at

    def scenery_pieces(self, palette: art.Palette) -> Iterable[tuple[Cell, Sprite]]:
        """What lies on the board besides the food and the snakes."""
        return zip(self.game.blocks, repeat(art.BLOCK))

    def facts(self, now: int) -> list[Line]:
        length = Line(_("Length"), self.game.length, GOOD)
        return [length, GAP, Line(_("Eaten"), self.game.eaten, priority=1)]

    def message(self, now: int) -> tuple[str, Style] | None:
        game = self.game
        if self._blocked:
            return _("That way is blocked: pick another"), BAD
        if game.bump and (game.wake_at is None or now < game.bump.at + BANNER_MS):
            return _("{cause}: turn", cause=_(_HITS[game.bump.obstacle])), BAD
        return None if game.started else (_("Press an arrow key to start"), PRIZE)

    def _clock(self, now: int) -> list[Line]:
        if not self.game.time_limit_ms:
            return []
        left = seconds_until(self.game.time_left(now), 0)
        return [Line(_("Seconds"), left, BAD if left <= HURRY_SECONDS else STRONG), GAP]

    def _toggle_inspector(self) -> None:
        self.inspecting = not self.inspecting

    def _pieces(self, palette: art.Palette, now: int) -> tuple[list[Piece], list[Glide]]:
        game = self.game
        pieces = list[Piece]()
        glides = list[Glide]()
        if game.food:
            pieces += art.fruit_rims(game.field, game.food)
        if (ghost := self.ghost) and not ghost.outcome:
            ghosts_now = now + self.ghost_lead
            art.add_moving(
                pieces, glides, ghost.body, ghost.heading, art.GHOST, ghosts_now, ghost.step_ms
            )
            solid = {game.food, *game.blocks, *game.body.occupied}  # A ghost hides nothing.
            glides = [each for each in glides if each.cell not in solid]
        pieces += self.scenery_pieces(palette)
        if game.food:
            pieces.append((game.food, art.FOOD))
        art.add_moving(pieces, glides, game.body, game.heading, art.GREEN, now, game.step_ms)
        if game.bump and game.outcome:
            pieces.append((game.bump.cell, art.CRASH))
        return pieces, glides

    def _name_the_obstacle(self, bump: Bump, scale: int) -> None:
        """Write what was hit beside it, where that leaves the head in sight."""
        name = _(_OBSTACLES[bump.obstacle])
        if bump.cell[0] != self.game.snake.x:
            self._camera.name_tag(bump.cell, name, BAD)
            return
        is_on_the_left = 2 * bump.cell[0] < self.game.field.width
        shift = scale + 1 if is_on_the_left else -len(name) - 1
        self._camera.label(bump.cell, name, inverted(BAD), shift)

    def _draw_points(self, bite: Bite, scale: int, now: int) -> None:
        """Write a bite's points as they rise from it, on cells where they hide nothing."""
        game = self.game
        x, y = bite.cell
        text = f"+{bite.worth}"
        taken = {*game.body.occupied, *game.blocks, game.food}
        span = -(-len(text) // scale)
        up = y - 1 - (now - bite.at) // RISE_MS
        for left, row in (x + 1, up), (x - span, up), (x + 1, y + 1), (x - span, y + 1):
            cells = [(left + step, row) for step in range(span)]
            if scale > 1 and taken.isdisjoint(cells) and all(map(game.field.is_floor, cells)):
                self._camera.label(cells[0], text, PRIZE)
                return


BITES_PER_PALETTE = 10


class ClassicView(SnakeView[Classic]):
    goal = N_("Each bite makes you longer. Fill the board to win.")

    def verdict(self) -> tuple[str, str]:
        if self.game.outcome == "win":
            return _("You win"), _("You filled the board")
        return super().verdict()

    def palette_number(self) -> int:
        return self.game.eaten // BITES_PER_PALETTE

    def facts(self, now: int) -> list[Line]:
        length, *others = super().facts(now)
        return [length._replace(meter=(self.game.length, self.game.field.floor_size)), *others]


class PracticeView(SnakeView[Practice]):
    goal = N_("No crashes. Each digit of d is a step: 1 left, 2 right, 3 up, 4 down.")

    def __init__(self, game: Practice, options: SnakeOptions) -> None:
        super().__init__(game, options)
        self.inspecting = True

    def verdict(self) -> tuple[str, str]:
        return _("Game over"), _("No move is left")

    def steer(self, direction: str) -> str | None:
        return direction  # The rules themselves refuse a move that would crash.
