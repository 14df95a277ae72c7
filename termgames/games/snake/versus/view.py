"""A match of snakes on the screen."""

from collections.abc import Iterator, Sequence
from itertools import repeat

from termgames.drawing.canvas import Canvas
from termgames.drawing.panels import layout_for, note
from termgames.drawing.sprite import Sprite
from termgames.drawing.style import BAD, BLACK, Style
from termgames.engine.grid import Cell
from termgames.engine.keys import Control
from termgames.engine.match_view import SEAT_STYLES, MatchView
from termgames.engine.view import Controls
from termgames.games.snake.art import scenery, skins, sprites
from termgames.games.snake.art.inspector import draw_inspector
from termgames.games.snake.keys import INSPECT, STEER
from termgames.games.snake.options import SnakeOptions
from termgames.games.snake.versus.rules import SnakeMatch
from termgames.i18n import _

CRASH_STEPS = 6


def pieces(game: SnakeMatch, palette: scenery.Palette) -> Iterator[tuple[Cell, Sprite]]:
    yield from zip(game.blocks, repeat(sprites.BLOCK))
    yield from zip(game.rising, repeat(scenery.rising_wall(palette)))
    yield from zip(game.walls, repeat(scenery.wall(palette)))
    yield from zip(game.food, repeat(sprites.FOOD))
    for snake, skin in zip(game.snakes, skins.SEATS, strict=False):
        if snake.crashed_at in (None, game.steps):
            yield from skins.body(snake.body.snake, snake.body.cells, snake.heading, skin)
    for snake in game.snakes:
        if snake.crashed_at is not None and game.steps < snake.crashed_at + CRASH_STEPS:
            yield snake.head, sprites.CRASH


class SnakeMatchView(MatchView[SnakeMatch]):
    def __init__(self, game: SnakeMatch, options: SnakeOptions) -> None:
        super().__init__(game, options)
        self._camera, self._inspecting = scenery.camera(game.arena), options.inspect

    def controls(self) -> Controls:
        return self.steering(STEER)

    def toggles(self) -> Sequence[Control[None]]:
        return [INSPECT.does(self._toggle_inspector, "")]

    def draw(self, canvas: Canvas, now: int) -> Canvas:
        game, camera, layout = self.game, self._camera, layout_for(canvas, self._camera.size)
        palette = scenery.PALETTES[0]
        followed = min(game.alive, key=lambda seat: seat not in self.seats, default=0)
        focus, ground = game.snakes[followed].head, scenery.ground(game.arena)
        camera.draw(layout.board, layout.scale, focus, ground, pieces(game, palette))
        for seat in game.alive:
            neck, number = game.snakes[seat].body.cells[1], str(seat + 1)
            if layout.scale == 1:
                camera.tag(neck, number, SEAT_STYLES[seat])
            else:
                camera.label(neck, number, Style(BLACK, skins.SEATS[seat].scales))
        if self._inspecting and game.alive and (followed in self.seats or not self.seats):
            body = game.snakes[followed].body
            draw_inspector(layout, camera, body.snake, ())
        goal = note(_("Outlast the others. Each bite leaves blocks in their way."), priority=6)
        layout.show([*self.scoreboard(self._seat_status, bool(layout.panel)), goal])
        if message := self.message(now):
            layout.banner(*message)
        elif game.rising and not game.outcome:
            layout.banner(_("The walls close in"), BAD)
        return layout.card(camera.column_of(focus))

    def _toggle_inspector(self) -> None:
        self._inspecting = not self._inspecting

    def _seat_status(self, seat: int) -> str:
        if seat not in self.game.alive:
            return _("out")
        return _("{count} eaten", count=self.game.snakes[seat].eaten)
