"""A match of runners on the screen."""

from collections.abc import Iterator, Sequence

from termgames.drawing.camera import Camera
from termgames.drawing.canvas import Canvas
from termgames.drawing.panels import Layout, Line
from termgames.drawing.sprite import PORTRAIT_SCALE, Sprite
from termgames.drawing.style import inverted
from termgames.engine.grid import Cell
from termgames.engine.keys import Control
from termgames.engine.match_view import SEAT_STYLES, MatchView
from termgames.engine.view import Controls
from termgames.games.berg import keys, sprites
from termgames.games.berg.rules.versus import BergMatch
from termgames.games.berg.view import COLORS
from termgames.i18n import _, ngettext


class BergMatchView(MatchView[BergMatch]):
    def __init__(self, game: BergMatch) -> None:
        super().__init__(game)
        self._shown: set[str] = set()  # the paths, the grid
        self._camera = Camera((0, 0), (game.terrain.width, game.terrain.height))

    def controls(self) -> Controls:
        return [
            *self.steering(keys.RUN),
            *[keys.STOP.does(lambda: "stop")] * (len(self.seats) == 1),
        ]

    def toggles(self) -> Sequence[Control[None]]:
        return [
            each.each(lambda name: self._shown.symmetric_difference_update([name]))
            for each in (keys.PATHS, keys.GRID)
        ]

    def draw(self, canvas: Canvas, now: int) -> Canvas:
        game, camera, layout = self.game, self._camera, Layout(canvas, self._camera.size)
        focus, scenery = (
            game.runners[(*self.seats, *game.leaders)[0]].cell,
            (game.terrain, "grid" in self._shown),
        )
        camera.draw(
            layout.board, layout.scale, focus, sprites.ground(*scenery), self._pieces(now), scenery
        )
        if layout.scale > PORTRAIT_SCALE or layout.scale == 3:  # faces have no numbers
            for seat, runner in enumerate(game.runners):
                camera.label(runner.cell, str(seat + 1), inverted(SEAT_STYLES[seat]))
        bob = Line("Bob", game.bob_coins, COLORS["bob"], spare=1)
        left = Line(_("Coins left"), len(game.coins), spare=2)
        layout.show([*self.scoreboard(self._standing, bool(layout.panel)), bob, left])
        if message := self.message(now):
            layout.banner(*message)
        return layout.card(camera.column_of(focus))

    def _standing(self, seat: int) -> str:
        return ngettext("{count} coin", "{count} coins", self.game.coins_of[seat])

    def _pieces(self, now: int) -> Iterator[tuple[Cell, Sprite]]:
        game = self.game
        if "paths" in self._shown:
            yield from sprites.paths(game.bob.route, game.bill.route)
        yield from sprites.coins(game.coins, game.blue)
        yield game.bob.cell, sprites.BOB
        yield game.bill.cell, sprites.BILL
        for seat in sorted(game.seats, key=self.seats.__contains__):
            held = now < game.held_until[seat]
            yield game.runners[seat].cell, sprites.runner(seat + 1, SEAT_STYLES[seat].fg, held)
