"""A puzzle of the course on the screen."""

from collections.abc import Sequence

from termgames.drawing.canvas import Canvas
from termgames.engine.course import MOST_STARS
from termgames.engine.rng import Rng
from termgames.games.mastermind.board.layout import Board
from termgames.games.mastermind.board.view import BoardContents
from termgames.games.mastermind.course.chapters import CHAPTERS
from termgames.games.mastermind.course.rules import CoursePuzzle
from termgames.games.mastermind.options import CourseOptions
from termgames.games.mastermind.puzzle.view import GivenRowsView
from termgames.i18n import _
from termgames.text import spell_stars


class CourseView(GivenRowsView[CoursePuzzle]):
    def __init__(self, game: CoursePuzzle, options: CourseOptions) -> None:
        super().__init__(game, options)
        self._idea = next(each.idea for each in CHAPTERS if options.entry in each.levels)

    def verdict(self) -> tuple[str, str]:
        if self.game.outcome == "win":
            return super().verdict()
        return _("Out of attempts"), _("Check each try against every row.")

    @property
    def contents(self) -> BoardContents:
        """A puzzle that was not solved keeps its secret, for another go."""
        contents = super().contents
        return contents if self.game.outcome == "win" else contents._replace(secret=None)

    def score(self) -> tuple[str, object]:
        return _("Stars"), spell_stars(self.game.score)

    def result_facts(self) -> Sequence[tuple[str, object]]:
        return [self.guesses_used()]

    def next_star(self) -> str:
        is_short = self.game.score < MOST_STARS
        return _("Three stars: the first try, with no hint") if is_short else ""

    def task(self) -> str:
        return f"{_('Only one secret fits.')} {_(self._idea)}"


def draw_poster(canvas: Canvas, options: CourseOptions, whole: bool) -> None:
    puzzle = CoursePuzzle(options, Rng(0))
    board = Board(canvas, puzzle.shape.pegs, puzzle.given, puzzle.given)
    if board.note_at <= canvas.width:
        board.place(canvas)
        board.draw_secret(None)
        for slot, turn in enumerate(puzzle.turns[: board.visible]):
            board.draw_row(slot, slot + 1, turn)
