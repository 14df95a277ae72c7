"""A match of snakes on the screen."""

from collections.abc import Sequence
from itertools import repeat

from termgames.drawing.camera import Piece
from termgames.drawing.canvas import Canvas
from termgames.drawing.effects import BITE, CRASH
from termgames.drawing.figures import Glide
from termgames.drawing.panels import layout_for, note
from termgames.drawing.style import BAD, BLACK, Style
from termgames.engine.keys import Control
from termgames.engine.match_view import SEAT_STYLES, MatchView
from termgames.engine.view import Controls
from termgames.games.snake import art
from termgames.games.snake.inspector import draw_inspector, last_step
from termgames.games.snake.keys import INSPECT, STEER
from termgames.games.snake.options import SnakeOptions
from termgames.games.snake.versus import FRUITS_TO_RETURN, SnakeMatch
from termgames.i18n import N_, _

CRASH_STEPS = 6
NEWS_STEPS = 14
_CRASHES = {
    "wall": N_("{name} hit the wall"),
    "block": N_("{name} hit a block"),
    "body": N_("{name} hit their own body"),
}


def pieces(game: SnakeMatch, palette: art.Palette, now: int) -> tuple[list[Piece], list[Glide]]:
    shown = [each for fruit in game.food for each in art.fruit_rims(game.field, fruit)]
    shown += zip(game.blocks, repeat(art.BLOCK))
    glides = list[Glide]()
    shown += zip(game.rising, repeat(art.rising_wall(palette)))
    shown += zip(game.walls, repeat(art.wall(palette)))
    if game.phantoms:  # Only a phantom's head shows on what is solid.
        bodies = (game.snakes[seat].body.occupied for seat in game.alive)
        solid = game.blocks.union(game.rising, game.walls, game.field.walls, *bodies)
        rest: list[Piece] = []
        for each in game.phantoms.values():
            art.add_moving(rest, glides, each.body, each.heading, art.GHOST, now, game.step_ms)
        shown += [(cell, sprite) for cell, sprite in rest if cell not in solid]
        glides = [each for each in glides if each.stays]
    shown += zip(game.food, repeat(art.FOOD))
    for snake, skin in zip(game.snakes, art.SEATS, strict=False):
        if snake.crashed_at is None:
            art.add_moving(shown, glides, snake.body, snake.heading, skin, now, game.step_ms)
        elif snake.crashed_at == game.steps:
            shown += art.body(snake.body.snake, snake.body.cells, snake.heading, skin)
    for snake in game.snakes:
        if snake.crashed_at is not None and game.steps < snake.crashed_at + CRASH_STEPS:
            shown.append((snake.head, art.CRASH))
    return shown, glides


class SnakeMatchView(MatchView[SnakeMatch]):
    def __init__(self, game: SnakeMatch, options: SnakeOptions) -> None:
        super().__init__(game, options)
        self._camera = art.camera(game.field)
        self._inspecting = options.inspect

    def controls(self) -> Controls:
        return self.steering(STEER)

    def toggles(self) -> Sequence[Control[None]]:
        return [INSPECT.does(self._toggle_inspector, "")]

    def draw(self, canvas: Canvas, now: int) -> Canvas:
        game = self.game
        camera = self._camera
        layout = layout_for(canvas, self._camera, is_over=bool(self.game.outcome))
        palette = art.PALETTES[0]
        followed = min(game.alive, key=lambda seat: seat not in self.seats, default=0)
        phantom = next((game.phantoms[s] for s in self.seats if s in game.phantoms), None)
        focus = (phantom or game.snakes[followed]).head
        ground = art.ground(game.field)
        shown, glides = pieces(game, palette, now)
        camera.draw(layout.board, layout.scale, focus, ground, shown, glides=glides)
        for snake in game.snakes:
            if snake.crashed_at is not None:
                camera.burst(CRASH, snake.head, now - (snake.body.moved_at or 0))
            elif snake.bite:
                camera.burst(BITE, snake.bite[0], now - snake.bite[1])
        for seat in game.alive:
            neck = game.snakes[seat].body.cells[2]
            number = str(seat + 1)
            if layout.scale.side == 1:
                camera.tag(neck, number, SEAT_STYLES[seat])
            else:
                camera.label(neck, number, Style(BLACK, art.SEATS[seat].scales))
        for seat, name in self.name_tags().items():
            if name and seat in game.alive:
                camera.name_tag(game.snakes[seat].head, name, SEAT_STYLES[seat])
        if self._inspecting and game.alive and (followed in self.seats or not self.seats):
            body = game.snakes[followed].body
            draw_inspector(layout, camera, body.snake, (), "" if self.seats else last_step(body))
        goal = note(_("Outlast the others. Each bite leaves blocks in their way."), priority=6)
        layout.show([*self.scoreboard(self._seat_status, bool(layout.panel)), goal])
        if phantom and game.phase == "running" and not game.outcome:
            left = FRUITS_TO_RETURN - phantom.eaten
            task = _("You are a phantom: eat {count} to come back", count=left)
            layout.banner(task if left > 0 else _("Find open ground to come back"))
        elif message := self.message(now):
            layout.banner(*message)
        elif game.rising and not game.outcome:
            layout.banner(_("The walls close in"), BAD)
        return layout.card(camera.column_of(focus))

    def news(self, now: int) -> str:
        """The latest crash, for a moment."""
        game = self.game
        seat = max(game.seats, key=lambda seat: game.snakes[seat].crashed_at or 0)
        crashed_at = game.snakes[seat].crashed_at
        hit = game.snakes[seat].hit
        if crashed_at is None or game.steps >= crashed_at + NEWS_STEPS:
            return ""
        if isinstance(hit, int):
            return _("{name} ran into {other}", name=self.name(seat), other=self.name(hit))
        return _(_CRASHES[hit]).format(name=self.name(seat))

    def how_heat_was_won(self) -> str:
        if self.game.alive:
            return self.news(0)
        if self.game.heat_winners:
            return _("all crashed, so food decides")
        return _("all crashed")

    def _toggle_inspector(self) -> None:
        self._inspecting = not self._inspecting

    def _seat_status(self, seat: int) -> str:
        if self.game.snakes[seat].crashed_at is not None:
            return _("out")
        return _("{count} eaten", count=self.game.snakes[seat].eaten)
