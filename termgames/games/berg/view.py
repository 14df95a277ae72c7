"""Corre Berg on the screen."""

from termgames.drawing.camera import Camera
from termgames.drawing.canvas import Canvas
from termgames.drawing.panels import arrange, banner, card_away_from, meter
from termgames.drawing.style import (
    ACCENT,
    BAD,
    GOOD,
    MUTED,
    PRIZE,
    PURPLE,
    STRONG,
    Look,
    Style,
    inverted,
)
from termgames.engine.view import KeyHints, View
from termgames.games.berg.options import BergOptions
from termgames.games.berg.rules import BOB_FASTEST_MS, BergGame, Pickup
from termgames.games.berg.terrain import BERG, BILL, BOB, COIN, GRASS, ROCK, SAND, WATER
from termgames.games.berg.tiles import BLUE_COIN, ground_tile, tile, trail_tile
from termgames.i18n import N_, _
from termgames.terminal.events import STEERING

PANEL = 32, 22
POP_MS, GO_MS = 600, 700
_POPS = {"berg": ("+1", inverted(PRIZE)), "bob": ("-1", inverted(BAD))}
_LEGEND = (
    (BERG, N_("you: grab the most coins")),
    (BILL, N_("Bill: he chases you")),
    (BOB, N_("Bob: he steals blue coins")),
    (COIN, N_("coin")),
    (BLUE_COIN, N_("blue coin: Bob's next")),
    (GRASS, N_("grass")),
    (WATER, N_("water: you can swim")),
    (SAND, N_("sand: blocks you")),
    (ROCK, N_("rock: blocks you")),
)


class BergView(View[BergGame]):
    def __init__(self, game: BergGame, options: BergOptions) -> None:
        super().__init__(game)
        self._paths = self._grid = False
        self._camera = Camera(first=(0, 0), size=(game.terrain.width, game.terrain.height))

    def action(self, key: str) -> str | None:
        self._paths ^= key == "c"
        self._grid ^= key == "m"
        return {"enter": "start", " ": "stop"}.get(key) or STEERING.get(key)

    def keys(self) -> KeyHints:
        go = (N_("Space"), N_("stop")) if self.game.racing else ("Enter", N_("start"))
        return ("←↑↓→", N_("run")), go, ("c", N_("paths")), ("m", N_("grid"))

    def size(self) -> tuple[int, int]:
        return 2 * self._camera.size[0] + 4 + PANEL[0], self._camera.size[1] + 2

    def verdict(self) -> tuple[str, str]:
        game = self.game
        headline = {"win": _("You win"), "draw": _("Draw")}.get(game.outcome or "", _("You lose"))
        caught = "\n" + _("Bill caught you.") if game.caught_for_good else ""
        return headline, self.summary() + caught

    def summary(self) -> str:
        return f"Berg {self.game.berg_coins}, Bob {self.game.bob_coins}"

    def draw(self, canvas: Canvas, now: int) -> Canvas:
        columns, rows = self._camera.size
        board, panel = arrange(canvas, (2 * columns + 2, rows + 2), PANEL)
        self._camera.aim(board.frame(margin=0), self.game.berg.cell)
        self._draw_map(canvas.look, now)
        if not self.game.outcome and (message := self._message(now)):
            banner(canvas, board, *message)
        if panel:
            self._draw_panel(panel.frame(), now)
            return panel
        left = _("Coins left")
        canvas.center(
            canvas.height - 1, f"{self.summary()}   {left} {len(self.game.coins)}", STRONG
        )
        return card_away_from(canvas, self._camera.column_of(self.game.berg.cell))

    def _draw_map(self, look: Look, now: int) -> None:
        game, camera = self.game, self._camera
        camera.scenery(lambda c: ground_tile(look, game.terrain.at(c), self._grid), self._grid)
        if self._paths:
            for who, enemy in (BOB, game.bob), (BILL, game.bill):
                for cell in enemy.route:
                    camera.put(cell, trail_tile(who, game.terrain.at(cell)))
        if pickup := self._recent_pickup(now):
            camera.put(pickup.cell, _POPS[pickup.by])
        red, blue = tile(look, COIN), tile(look, BLUE_COIN)
        for coin in game.coins:
            camera.put(coin, red)
        for coin in game.blue:
            camera.put(coin, blue)
            camera.point_to(coin, blue[1])
        camera.put(game.bob.cell, tile(look, BOB))
        camera.put(game.bill.cell, tile(look, BILL))
        glyph, style = tile(look, BERG)
        held = game.caught_for_good or now < game.held_until
        camera.put(game.berg.cell, (glyph[0] + "X" if held else glyph, style))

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

    def _draw_panel(self, panel: Canvas, now: int) -> None:
        game = self.game
        pickup = self._recent_pickup(now)
        for x, name, count, style in (
            (0, "Berg", game.berg_coins, GOOD),
            (panel.width // 2, "Bob", game.bob_coins, BAD),
        ):
            lit = pickup and pickup.by == name.lower()
            panel.put(x, 1, f" {name} {count} ", inverted(style) if lit else style)
        panel.pair(3, _("Coins left"), len(game.coins))
        sped_up = pickup and game.bob_ms > BOB_FASTEST_MS
        speed = _("{speed:.1f} cells/s", speed=1000 / game.bob_ms)
        panel.pair(5, _("Bob's speed"), f"▲ {speed}" if sped_up else speed, ACCENT)
        meter(panel, 6, 100 * BOB_FASTEST_MS // game.bob_ms, 100, Style(PURPLE))
        panel.region(0, 7, panel.width, panel.height).stamp(_draw_legend)


def _seconds_until(time: int, now: int) -> int:
    return -((now - time) // 1000)  # rounded up


def _draw_legend(canvas: Canvas) -> None:
    canvas.put(0, 0, _("Every coin speeds him up."), MUTED)
    for y, (thing, meaning) in enumerate(_LEGEND, 3):
        canvas.put(canvas.put(0, y, *tile(canvas.look, thing)) + 1, y, _(meaning))
