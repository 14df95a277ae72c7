"""Mastermind on the screen, when a player guesses."""

from collections.abc import Sequence
from functools import partial
from typing import TypeVar

from termgames.drawing.style import BAD, GOOD
from termgames.engine.view import Action, Controls, Tip
from termgames.engine.work import Work
from termgames.games.mastermind import keys, wording
from termgames.games.mastermind.board.layout import Board
from termgames.games.mastermind.board.marks import Marks
from termgames.games.mastermind.board.view import BoardView
from termgames.games.mastermind.coach import review
from termgames.games.mastermind.coach.lessons import NOTICEABLE_GUESSES
from termgames.games.mastermind.codes import refuse_repeat, spell
from termgames.games.mastermind.options import MastermindOptions
from termgames.games.mastermind.solo.rules import Guessing
from termgames.games.mastermind.solver.hints import Hints
from termgames.i18n import N_, _

G = TypeVar("G", bound=Guessing)


def _has_answer(game: Guessing, kind: int) -> bool:
    return len(game.turns) > game.given and game.turns[-1].answer[kind] > 0


class GuessingView(BoardView[G]):
    tips = (
        Tip("white", partial(_has_answer, kind=1), N_("White: right colour, wrong place")),
        Tip("black", partial(_has_answer, kind=0), N_("Black: one is in its place, but which?")),
    )

    def __init__(self, game: G, options: MastermindOptions) -> None:
        super().__init__(game, options)
        self._hint, self._copied = "", 0
        self._hints: Hints | None = None

    def play_controls(self) -> Controls:
        return [
            keys.SUBMIT.does(self.submit),
            *self.editor.controls(),
            keys.HINT.does(self._give_hint),
            keys.MARK.does(self._mark),
            keys.COPY.does(self._copy_a_row, None if self.game.turns else ""),
            keys.HOLD.does(self.editor.hold),
        ]

    @property
    def marks(self) -> Marks:
        return self.game.marks

    def result_facts(self) -> Sequence[tuple[str, object]]:
        game = self.game
        guesses, skill = self.guesses_used(), review.exact_skill(game)
        return [guesses] if skill is None else [guesses, (_("Skill"), f"{skill}%")]

    def guesses_used(self) -> tuple[str, object]:
        game = self.game
        return _("Guesses"), f"{len(game.turns) - game.given}/{game.attempts - game.given}"

    def advice(self) -> str:
        return review.costliest(self.game)

    def summary(self) -> str:
        return wording.summary(self.game)

    def grid_caption(self) -> str:
        return wording.summary(self.game, with_pegs=False)

    def grid(self) -> Sequence[str]:
        game = self.game
        return [
            turn.answer.pegs(game.shape.pegs, ("+", "~", "-")) for turn in game.turns[game.given :]
        ][-12:]

    def submit(self) -> str:
        code = self.editor.code()
        refuse_repeat(code, self.game.turns)
        self.game.check_guess(code)
        self._hint, self._copied = "", 0
        self.editor.next_row()
        return f"guess {spell(code)}"

    def active_row(self) -> int:
        return len(self.game.turns)

    def instruction(self) -> str:
        return self._hint or self.task()

    def task(self) -> str:
        """What the player is to do, for when there is no hint to show."""
        twists = wording.twists(self.game)
        return twists or _("Find the secret. Pick colours with the arrows, digits or mouse.")

    def draw_active(self, board: Board, y: int) -> None:
        self.editor.draw(board, y)
        self.draw_submit(board, y)

    def draw_note(self, board: Board, y: int, row: int) -> None:
        if found := review.of_last_board(self.game):
            lesson = found[row]
            board.put(
                board.note_at,
                y,
                review.label(lesson),
                GOOD if lesson.won or lesson.cost < NOTICEABLE_GUESSES else BAD,
            )

    def _give_hint(self) -> Work[Action]:
        self._hints = self._hints or Hints(self.game.shape, self.game.is_strict)
        self._hint, guess = yield from self._hints.next(self.game.turns)
        if guess:
            self.editor.fill(guess)
        return "hint"

    def _mark(self) -> str | None:
        if (peg := self.editor.latest()) is None:
            self._hint = _("Put a peg in a hole, and then mark it: out, in, or blank again.")
            return None
        return f"mark {spell(peg)}"

    def _copy_a_row(self) -> None:
        """Copy an earlier row into the editor. Each press goes one row further up."""
        if turns := self.game.turns:
            self._copied = self._copied % len(turns) + 1
            self.editor.fill(turns[-self._copied].guess)
