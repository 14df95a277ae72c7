"""Corre Berg on the screen."""

from collections.abc import Iterator, Sequence

from termgames.drawing.camera import Camera
from termgames.drawing.canvas import Canvas
from termgames.drawing.panels import GAP, Layout, Line, note
from termgames.drawing.sprite import Sprite
from termgames.drawing.style import BAD, GOOD, PLAIN, PRIZE, Color, Style, inverted
from termgames.engine.grid import Cell
from termgames.engine.keys import Control
from termgames.engine.view import Controls, View
from termgames.games.berg import keys, sprites
from termgames.games.berg.options import BergOptions
from termgames.games.berg.rules import BOB_FASTEST_MS, BergGame, Pickup
from termgames.games.berg.terrain import ROCK, SAND, WATER
from termgames.i18n import N_, _, decimal

POP_MS, GO_MS = 600, 700
# Their own colours, in tones that can be read on any background.
COLORS = {
    "berg": Style(Color(196, "red", safe=166), bold=True),
    "bob": Style(Color(205, "magenta"), bold=True),
}
_LEGEND = (
    (sprites.BERG, N_("you: grab the most coins"), 2),
    (sprites.BILL, N_("Bill: he chases you"), 2),
    (sprites.BOB, N_("Bob: he steals blue coins"), 2),
    (sprites.COIN, N_("coin"), 3),
    (sprites.BLUE_COIN, N_("blue coin: Bob's next"), 3),
    (sprites.ground_sprite(WATER), N_("water: you can swim"), 4),
    (sprites.ground_sprite(SAND), N_("sand: blocks you"), 4),
    (sprites.ground_sprite(ROCK), N_("rock: blocks you"), 4),
)


class BergView(View[BergGame]):
    def __init__(self, game: BergGame, options: BergOptions) -> None:
        super().__init__(game)
        self._shown: set[str] = set()  # the paths, the grid
        self._camera = Camera(first=(0, 0), size=(game.terrain.width, game.terrain.height))

    def controls(self) -> Controls:
        go = (
            keys.STOP.does(lambda: "stop") if self.game.racing else keys.START.does(lambda: "start")
        )
        return [keys.RUN.each(str), go]

    def toggles(self) -> Sequence[Control[None]]:
        return [each.each(self._toggle) for each in (keys.PATHS, keys.GRID)]

    def verdict(self) -> tuple[str, str]:
        game = self.game
        headline = {"win": _("You win"), "draw": _("Draw")}.get(game.outcome or "", _("You lose"))
        caught = "\n" + _("Bill caught you.") if game.caught_for_good else ""
        return headline, self.summary() + caught

    def summary(self) -> str:
        return f"Berg {self.game.berg_coins}, Bob {self.game.bob_coins}"

    def draw(self, canvas: Canvas, now: int) -> Canvas:
        game, camera, layout = self.game, self._camera, Layout(canvas, self._camera.size)
        grid = "grid" in self._shown
        ground = sprites.ground(game.terrain, grid)
        camera.draw(layout.board, layout.scale, game.berg.cell, ground, self._pieces(now), grid)
        pickup = self._recent_pickup(now)
        if pickup and layout.scale > 1 and pickup.cell not in self._people():
            camera.label(pickup.cell, "+1", inverted(COLORS[pickup.by]))
        for coin in game.blue:
            camera.point_to(coin, sprites.BLUE_COIN.style)
        layout.show(self._facts())
        if not game.outcome and (message := self._message(now)):
            layout.banner(*message)
        return layout.card(camera.column_of(game.berg.cell))

    def _toggle(self, name: str) -> None:
        self._shown ^= {name}

    def _people(self) -> tuple[Cell, ...]:
        return self.game.bob.cell, self.game.bill.cell, self.game.berg.cell

    def _pieces(self, now: int) -> Iterator[tuple[Cell, Sprite]]:
        game = self.game
        if "paths" in self._shown:
            yield from ((cell, sprites.BOBS_TRAIL) for cell in game.bob.route)
            yield from ((cell, sprites.BILLS_TRAIL) for cell in game.bill.route)
        for coin in game.coins:
            yield coin, sprites.BLUE_COIN if coin in game.blue else sprites.COIN
        held = game.caught_for_good or now < game.held_until
        faces = sprites.BOB, sprites.BILL, sprites.HELD if held else sprites.BERG
        yield from zip(self._people(), faces, strict=True)

    def _recent_pickup(self, now: int) -> Pickup | None:
        pickup = self.game.pickup
        return pickup if pickup and now < pickup.at + POP_MS and not self.game.outcome else None

    def _message(self, now: int) -> tuple[str, Style] | None:
        game = self.game
        if game.starts_at is None:
            return _("Press Enter to start"), PRIZE
        if not game.racing:
            seconds = _seconds_until(game.starts_at, now)
            return _("Starting in {seconds} (Enter skips)", seconds=seconds), PRIZE
        if game.caught_for_good:
            return _("Caught! Bob takes the rest"), BAD
        if now < game.held_until:
            return _("Caught! Free in {seconds}", seconds=_seconds_until(game.held_until, now)), BAD
        return (_("Run!"), GOOD) if now < game.starts_at + GO_MS else None

    def _facts(self) -> list[Line]:
        game = self.game
        to_win = (game.berg_coins + game.bob_coins + len(game.coins)) // 2 + 1
        speed = _("{speed} cells/s", speed=decimal(1000 / game.bob_ms))
        pace = 100 * BOB_FASTEST_MS // game.bob_ms, 100
        return [
            Line(
                "Berg", game.berg_coins, COLORS["berg"], meter=(game.berg_coins, to_win), large=True
            ),
            Line("Bob", game.bob_coins, COLORS["bob"], meter=(game.bob_coins, to_win), large=True),
            Line(_("Coins left"), len(game.coins), spare=1),
            GAP,
            Line(_("Bob's speed"), speed, COLORS["bob"], spare=2, meter=pace),
            GAP,
            *(note(_(text), PLAIN, spare)._replace(icon=icon) for icon, text, spare in _LEGEND),
        ]


def _seconds_until(time: int, now: int) -> int:
    return -((now - time) // 1000)  # rounded up
