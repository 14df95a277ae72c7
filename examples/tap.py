"""Tap: stop the runner on the target. A whole game, to copy from.

Try it with: python -m examples.tap
"""

import sys

from termgames.drawing.camera import Camera
from termgames.drawing.canvas import Canvas
from termgames.drawing.panels import Line, layout_for
from termgames.drawing.style import GOOD, PRIZE
from termgames.engine.game import Game, Rng
from termgames.engine.keys import command
from termgames.engine.options import Number, Options
from termgames.engine.spec import Code, GameSpec, Mode
from termgames.engine.view import Controls, View
from termgames.i18n import N_, _

TRACK = 20
TAP = command("tap", N_("tap"), N_("start, then tap"), " ", scope="tap")


class TapOptions(Options):
    goal = Number("goal", N_("Goal"), N_("hits needed to win"), 10, 1, 15)


CAMERA = Camera((0, 0), (TRACK, 3))


class Tap(Game):
    def __init__(self, options: TapOptions, rng: Rng) -> None:
        self.goal = options.goal
        self.rng = rng
        self.runner = 0
        self.target = rng.between(5, TRACK - 1)

    def act(self, action: str, now: int) -> bool:
        if action != "tap":
            return False
        if self.wake_at is None:
            self.wake_at = now
        elif self.runner != self.target:
            self.outcome = "loss"
        else:
            self.score += 1
            self.runner = 0
            self.target = self.rng.between(5, TRACK - 1)
            self.outcome = "win" if self.score == self.goal else None
        return True

    def wake(self, now: int) -> None:
        self.runner = (self.runner + 1) % TRACK
        self.wake_at = now + 200 - 10 * self.score


class TapView(View[Tap]):
    def controls(self) -> Controls:
        return [TAP.does(lambda: "tap")]

    def draw(self, canvas: Canvas, now: int) -> Canvas:
        layout = layout_for(canvas, CAMERA)
        columns = int(layout.scale.across)
        layout.board.put(columns * self.game.target, 0, "▼", PRIZE)
        layout.board.put(columns * self.game.runner, 1, "@", GOOD)
        layout.show([Line(_("Score"), self.game.score)])
        return layout.card(0)

    def verdict(self) -> tuple[str, str]:
        headline = _("You win") if self.game.outcome == "win" else _("Game over")
        return headline, _("Hits: {hits}", hits=self.game.score)


def _code() -> Code[TapOptions]:
    return Code([Tap], TapView)


SOLO = Mode(
    "solo",
    N_("Solo"),
    N_("Stop the runner on the target."),
    TapOptions,
    _code,
    help=N_("Tap when the runner is under the arrow. Each hit makes him faster."),
)
SPEC = GameSpec(
    name="tap",
    title=N_("Tap"),
    tagline=N_("Stop the runner on the target."),
    keys=[TAP],
    modes=[SOLO],
)

if __name__ == "__main__":
    from termgames.cli.main import main
    from termgames.games import GAMES

    sys.exit(main(games=(*GAMES, SPEC)))
