"""The puzzle mode on the screen."""

from collections.abc import Sequence

from termgames.drawing.style import MUTED
from termgames.games.mastermind.board.layout import Board
from termgames.games.mastermind.puzzle.rules import Puzzle
from termgames.games.mastermind.solo.view import G, GuessingView
from termgames.i18n import _
from termgames.text import clock


class GivenRowsView(GuessingView[G]):
    """The view of a round that starts with answered rows."""

    def advice(self) -> str:
        return ""

    def draw_note(self, board: Board, y: int, row: int) -> None:
        if row < self.game.given:
            board.put(board.note_at, y, _("given"), MUTED)


class PuzzleView(GivenRowsView[Puzzle]):
    def result_facts(self) -> Sequence[tuple[str, object]]:
        if self.game.outcome != "win":
            return [self.guesses_used()]
        return [self.guesses_used(), (_("Time"), clock(1000 * self.game.seconds))]

    def task(self) -> str:
        return _("Only one secret fits these rows. Wrong tries and time cost points.")
