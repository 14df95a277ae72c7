"""The ladder on the screen."""

from collections.abc import Sequence

from termgames.drawing.canvas import Canvas
from termgames.drawing.panels import Line
from termgames.engine.view import Controls
from termgames.games.mastermind import keys, wording
from termgames.games.mastermind.board.editor import CodeEditor
from termgames.games.mastermind.board.view import BoardContents
from termgames.games.mastermind.codes import Shape
from termgames.games.mastermind.ladder.rules import RUNGS, Ladder
from termgames.games.mastermind.options import MastermindOptions
from termgames.games.mastermind.solo.view import GuessingView
from termgames.i18n import N_, _


class LadderView(GuessingView[Ladder]):
    def __init__(self, game: Ladder, options: MastermindOptions) -> None:
        super().__init__(game, options)
        self._climbed_to: Shape | None = None

    def play_controls(self) -> Controls:
        self._follow_the_rung()
        if not self._cracked_rung():
            return super().play_controls()
        onward = keys.SUBMIT.does(self._climb, N_("next rung"), guarded=True)
        return [onward, *(each.then(self._climb) for each in self.editor.controls())]

    @property
    def contents(self) -> BoardContents:
        return self._cracked_rung() or super().contents

    def facts(self) -> list[Line]:
        rung = Line(_("Rung"), f"{self.game.rung}/{len(RUNGS)}", priority=1)
        return [*super().facts(), rung, Line(_("Score"), self.game.score, priority=2)]

    def result_facts(self) -> Sequence[tuple[str, object]]:
        return [(_("Rungs cracked"), f"{len(self.game.climbed)}/{len(RUNGS)}")]

    def instruction(self) -> str:
        return wording.new_rung(self.game) if self._cracked_rung() else super().instruction()

    def task(self) -> str:
        return wording.board(self.game.shape) if self.game.climbed else super().task()

    def draw(self, canvas: Canvas, now: int) -> Canvas:
        self._follow_the_rung()
        return super().draw(canvas, now)

    def _follow_the_rung(self) -> None:
        """Start a new row and new hints when the board changes."""
        if self.editor.shape != self.game.shape:
            self.editor, self._hints = CodeEditor(self.game.shape), None

    def _cracked_rung(self) -> BoardContents | None:
        """The board that was just cracked, which stays in sight until the player goes on."""
        game = self.game
        if game.turns or game.outcome or not game.climbed:
            return None
        if game.shape == self._climbed_to or self.editor.latest():
            return None
        shape, turns = game.climbed[-1]
        return BoardContents(
            shape, len(turns) + game.attempts - game.refill, turns, turns[-1].guess, None
        )

    def _climb(self, _action: object = None) -> None:
        self._climbed_to = self.game.shape
