"""The practice mode on the screen."""

from termgames.games.snake.options import SnakeOptions
from termgames.games.snake.practice.rules import Practice
from termgames.games.snake.realtime.view import SnakeView
from termgames.i18n import N_, _


class PracticeView(SnakeView[Practice]):
    goal = N_("No crashes. Each digit of d is a step: 1 left, 2 right, 3 up, 4 down.")

    def __init__(self, game: Practice, options: SnakeOptions) -> None:
        super().__init__(game, options)
        self.inspecting = True

    def verdict(self) -> tuple[str, str]:
        return _("Game over"), _("No move is left")

    def steer(self, direction: str) -> str | None:
        return direction  # The rules themselves refuse a move that would crash.
