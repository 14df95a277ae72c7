"""A match of snakes on the screen."""

from collections.abc import Iterator
from itertools import repeat

from termgames.drawing.camera import Camera
from termgames.drawing.canvas import Canvas
from termgames.drawing.panels import Layout
from termgames.drawing.sprite import Sprite
from termgames.drawing.style import BAD, BLACK, Color, Style
from termgames.engine.grid import Cell
from termgames.engine.match_view import MatchView
from termgames.engine.view import Controls
from termgames.games.snake import scenery, sprites
from termgames.games.snake.keys import STEER
from termgames.games.snake.rules.versus import SnakeMatch
from termgames.games.snake.sprites import Skin
from termgames.i18n import _

CRASH_STEPS = 6


def _skin(
    number: int, basic: str, scales: int, band: int, head: int, safe: int | None = None
) -> Skin:
    body, dark, light = (Color(shade, basic, safe) for shade in (scales, band, head))
    return Skin(body, dark, light, dark, "C" + "*o+="[number - 1], mono=f"{number}{number}")


SKINS = (
    _skin(1, "green", 34, 28, 46, safe=32), _skin(2, "yellow", 208, 166, 214),
    _skin(3, "cyan", 39, 32, 87, safe=250), _skin(4, "magenta", 170, 127, 213),
)  # fmt: skip


def pieces(game: SnakeMatch, palette: scenery.Palette) -> Iterator[tuple[Cell, Sprite]]:
    yield from zip(game.blocks, repeat(sprites.BLOCK))
    yield from zip(game.rising, repeat(scenery.rising_wall(palette)))
    yield from zip(game.walls, repeat(scenery.wall(palette)))
    yield from zip(game.food, repeat(sprites.FOOD))
    for snake, skin in zip(game.snakes, SKINS, strict=False):
        if snake.crashed_at in (None, game.steps):
            yield from sprites.body(snake.crawler.snake, snake.crawler.cells, snake.heading, skin)
    for snake in game.snakes:
        if snake.crashed_at is not None and game.steps < snake.crashed_at + CRASH_STEPS:
            yield snake.head, sprites.CRASH


class SnakeMatchView(MatchView[SnakeMatch]):
    def __init__(self, game: SnakeMatch) -> None:
        super().__init__(game)
        self._camera = Camera(first=(-1, -1), size=(game.arena.width + 2, game.arena.height + 2))

    def controls(self) -> Controls:
        return self.steering(STEER)

    def draw(self, canvas: Canvas, now: int) -> Canvas:
        game, camera, layout = self.game, self._camera, Layout(canvas, self._camera.size)
        palette = scenery.PALETTES[0]
        focus = game.snakes[(*(s for s in self.seats if s in game.alive), *game.alive, 0)[0]].head
        camera.draw(
            layout.board, layout.scale, focus, scenery.ground(game.arena), pieces(game, palette)
        )
        for seat in game.alive if layout.scale > 1 or game.phase != "running" else ():
            camera.label(
                game.snakes[seat].crawler.cells[1], str(seat + 1), Style(BLACK, SKINS[seat].scales)
            )
        layout.show(self.scoreboard(self._standing, bool(layout.panel)))
        if message := self.message(now):
            layout.banner(*message)
        elif game.rising and not game.outcome:
            layout.banner(_("The walls close in"), BAD)
        return layout.card(camera.column_of(focus))

    def _standing(self, seat: int) -> str:
        return (
            _("{count} eaten", count=self.game.snakes[seat].eaten)
            if seat in self.game.alive
            else _("out")
        )
