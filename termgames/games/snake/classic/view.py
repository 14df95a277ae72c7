"""The classic mode on the screen."""

from termgames.drawing.panels import Line
from termgames.games.snake.classic.rules import Classic
from termgames.games.snake.realtime.view import SnakeView
from termgames.i18n import N_, _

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
