"""A match of runners on the screen."""

from collections.abc import Iterator, Sequence

from termgames.drawing.canvas import Canvas
from termgames.drawing.effects import CATCH, COIN
from termgames.drawing.figures import Glide
from termgames.drawing.panels import GAP, Line
from termgames.drawing.style import Style
from termgames.engine.keys import Control
from termgames.engine.match_view import MatchView
from termgames.engine.options import Options
from termgames.engine.view import Controls
from termgames.games.berg import art, keys
from termgames.games.berg.art import Field, gliding, legend
from termgames.games.berg.race_view import COLORS
from termgames.games.berg.versus import HELD_MS, BergMatch
from termgames.i18n import N_, _, ngettext

_LEGEND = (
    (art.COIN, N_("The most coins win"), 6),
    (art.BILL, N_("Bill chases the leader"), 6),
    (art.BOB, N_("Bob collects"), 6),
)


class BergMatchView(MatchView[BergMatch]):
    seat_styles = art.RUNNER_STYLES

    def __init__(self, game: BergMatch, options: Options) -> None:
        super().__init__(game, options)
        self._field = Field(game.terrain)

    def controls(self) -> Controls:
        stop = [keys.STOP.does(lambda: "stop")] if len(self.seats) == 1 else []
        return [*self.steering(keys.RUN), *stop]

    def toggles(self) -> Sequence[Control[None]]:
        return self._field.toggles

    def draw(self, canvas: Canvas, now: int) -> Canvas:
        game = self.game
        camera = self._field.camera
        focus = game.runners[(self.seats or game.richest)[0]].cell
        layout = self._field.layout(canvas, bool(game.outcome))
        self._field.draw(layout, game, focus, (), list(self._people(now)))
        for seat in self.seats or game.seats:
            if seat in game.pickups:
                camera.burst(COIN, game.pickups[seat][0], now - game.pickups[seat][1])
        for runner, until in zip(game.runners, game.held_until, strict=True):
            if now < until:
                camera.burst(CATCH, runner.cell, now - until + HELD_MS)
        if not layout.scale.is_text(canvas.look):  # In characters, the faces show the marks.
            for seat, runner in enumerate(game.runners):
                camera.name_tag(runner.cell, self._mark(seat), self.seat_styles[seat])
        for seat, name in self.name_tags().items():
            if name:
                camera.name_tag(game.runners[seat].cell, name, self.seat_styles[seat])
        seats = self.scoreboard(self._seat_status, bool(layout.panel))
        bob = Line("Bob", game.bob_coins, COLORS["bob"], priority=1)
        left = Line(_("Coins left"), game.coins_left, priority=2)
        layout.show([*seats, bob, left, GAP, *legend(_LEGEND, layout.scale, canvas.look.language)])
        if message := self.message(now):
            layout.banner(*message)
        return layout.card(camera.column_of(focus))

    def message(self, now: int) -> tuple[str, Style] | None:
        if self.game.phase == "verdict" and not (self.game.heat_winners or self.game.outcome):
            text = _("Heat to {name}: {how}", name="Bob", how=self.how_heat_was_won())
            return text, COLORS["bob"]
        return super().message(now)

    def how_heat_was_won(self) -> str:
        *_rest, second, first = sorted([*self.game.coins_of, self.game.bob_coins])
        return _("{first} coins to {second}", first=first, second=second)

    def news(self, now: int) -> str:
        held = [seat for seat in self.game.seats if now < self.game.held_until[seat]]
        return _("Bill caught {name}", name=self.name(held[0])) if held else ""

    def _mark(self, seat: int) -> str:
        """The character on a runner. A player's own has Berg's."""
        return "@" if self.seats == (seat,) else str(seat + 1)

    def _seat_status(self, seat: int) -> str:
        return ngettext("{count} coin", "{count} coins", self.game.coins_of[seat])

    def _people(self, now: int) -> Iterator[Glide]:
        game = self.game
        yield gliding(game.bob, art.BOBS, now)
        yield gliding(game.bill, art.BILLS, now)
        for seat in sorted(game.seats, key=self.seats.__contains__):
            sprites = art.runner(seat, self._mark(seat), now < game.held_until[seat])
            yield gliding(game.runners[seat], sprites, now)
