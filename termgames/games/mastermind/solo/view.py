"""Mastermind on the screen, when a player guesses."""

from collections.abc import Sequence

from termgames.drawing.canvas import Canvas
from termgames.drawing.panels import CARD_SIZE, Line
from termgames.drawing.style import BAD, GOOD, MUTED, PRIZE, SELECTED, STRONG
from termgames.engine.keys import CONFIRM, MOVE
from termgames.engine.view import Controls, Deed
from termgames.games.mastermind import keys, wording
from termgames.games.mastermind.board.editor import CodeEditor
from termgames.games.mastermind.board.layout import SECRET_ROW, Board
from termgames.games.mastermind.board.marks import Marks
from termgames.games.mastermind.board.view import BoardView, Sheet
from termgames.games.mastermind.coach import review
from termgames.games.mastermind.coach.lessons import NOTICEABLE
from termgames.games.mastermind.codes import Shape, refuse_repeat, spell
from termgames.games.mastermind.ladder.rules import RUNGS, Ladder
from termgames.games.mastermind.options import MAX_ATTEMPTS
from termgames.games.mastermind.puzzle.rules import Puzzle
from termgames.games.mastermind.solo.rules import Guessing, parse_attempts
from termgames.games.mastermind.solver.hints import Hints
from termgames.i18n import N_, _
from termgames.text import clock


class GuessingView(BoardView[Guessing]):
    def __init__(self, game: Guessing) -> None:
        super().__init__(game)
        self._hint, self._copied = "", 0
        self._hints: Hints | None = None
        self._climbed_to: Shape | None = None
        self._attempts, self._typed = game.attempts, ""
        self._attempts_touched = self._handing_over = False

    def play_controls(self) -> Controls:
        self._follow_the_board()
        if self.game.awaits == "attempts":
            return [
                keys.TYPE.each(self._type_attempts),
                MOVE.each(self._step_attempts, N_("change")),
                CONFIRM.does(self._hand_over, N_("confirm"), careful=not self._attempts_touched),
            ]
        if self._handing_over:
            return [CONFIRM.does(self._take_over, N_("start")), keys.TYPE.each(self._take_over)]
        if self._cracked_rung():
            onward = keys.SUBMIT.does(self._climb, N_("next rung"), careful=True)
            return [onward, *(each.then(self._climb) for each in self.editor.controls())]
        if self.game.awaits == "secret":
            return [*self.editor.controls(), keys.SUBMIT.does(self.submit, N_("confirm"))]
        return [
            keys.SUBMIT.does(self.submit),
            keys.HINT.does(self._give_hint),
            *self.editor.controls(),
            keys.MARK.does(self._mark),
            keys.COPY.does(self._copy_a_row, None if self.game.turns else ""),
            keys.HOLD.does(self.editor.hold),
        ]

    @property
    def marks(self) -> Marks:
        return self.game.marks

    @property
    def sheet(self) -> Sheet:
        if self.game.awaits == "secret" and not self.game.outcome:
            return super().sheet._replace(secret=(None,) * self.game.shape.pegs, active=SECRET_ROW)
        return self._cracked_rung() or super().sheet

    def facts(self) -> list[Line]:
        if not isinstance(self.game, Ladder):
            return super().facts()
        rung = Line(_("Rung"), f"{self.game.rung}/{len(RUNGS)}", spare=1)
        return [*super().facts(), rung, Line(_("Score"), self.game.score, spare=2)]

    def story(self) -> Sequence[tuple[str, object]]:
        game = self.game
        if isinstance(game, Ladder):
            return [(_("Rungs cracked"), f"{len(game.climbed)}/{len(RUNGS)}")]
        guesses = _("Guesses"), f"{len(game.turns) - game.given}/{game.attempts - game.given}"
        if isinstance(game, Puzzle) and game.outcome == "win":
            return [guesses, (_("Time"), clock(1000 * game.seconds))]
        skill = review.skill(game)
        return [guesses] if skill is None else [guesses, (_("Skill"), f"{skill}%")]

    def advice(self) -> str:
        return review.costliest(self.game) if review.is_coached(self.game) else ""

    def summary(self) -> str:
        return wording.summary(self.game)

    def submit(self) -> str:
        code = self.editor.code()
        refuse_repeat(code, self.game.turns)
        self._hint, self._copied = "", 0
        if self.game.awaits == "secret":
            self.editor = CodeEditor(self.game.shape)
        self.editor.next_row()
        return f"{self.game.awaits} {spell(code)}"

    def active_row(self) -> int:
        return len(self.game.turns)

    def instruction(self) -> str:
        if self.game.awaits == "secret":
            return _("Player 1: set the secret while the other looks away.")
        if isinstance(self.game, Ladder) and self._cracked_rung():
            return wording.new_rung(self.game)
        if self._hint:
            return self._hint
        if isinstance(self.game, Ladder) and self.game.climbed:
            return wording.board(self.game.shape)
        if self.game.given:
            return _("Only one secret fits these rows. Wrong tries and time cost points.")
        return _("Find the secret. Pick colours with the arrows, digits or mouse.")

    def draw(self, canvas: Canvas, now: int) -> Canvas:
        self._follow_the_board()
        if self.game.awaits != "attempts" and not self._handing_over:
            return super().draw(canvas, now)
        box = canvas.middle(50, 8).frame()
        if self._handing_over:
            box.center(1, _("The secret is hidden"), PRIZE)
            box.paragraph(3, _("Player 2: press Enter, and guess it."), centered=True)
        else:
            box.center(1, _("Player 1: how many attempts?"), STRONG)
            box.center(3, f" ◄ {self._attempts:2} ► ", SELECTED)
        return canvas.middle(*CARD_SIZE)

    def draw_active(self, board: Board, y: int) -> None:
        self.editor.draw(board, y)
        self.draw_submit(board, y)

    def draw_note(self, board: Board, y: int, row: int) -> None:
        if review.is_coached(self.game):
            lesson = review.boards(self.game)[-1][row]
            board.put(
                board.note_at, y, review.label(lesson), GOOD if lesson.cost < NOTICEABLE else BAD
            )
        elif row < self.game.given:
            board.put(board.note_at, y, _("given"), MUTED)

    def _follow_the_board(self) -> None:
        """A ladder changes it."""
        if self.editor.shape != self.game.shape:
            self.editor, self._hints = CodeEditor(self.game.shape), None

    def _cracked_rung(self) -> Sheet | None:
        """It stays in sight until the player goes on to the next."""
        game = self.game
        if not isinstance(game, Ladder) or game.turns or game.outcome or not game.climbed:
            return None
        if game.shape == self._climbed_to or self.editor.latest():
            return None
        shape, turns = game.climbed[-1]
        return Sheet(shape, len(turns) + game.attempts - game.refill, turns, turns[-1].guess, None)

    def _climb(self, _deed: Deed = None) -> None:
        self._climbed_to = self.game.shape

    def _give_hint(self) -> str:
        self._hints = self._hints or Hints(self.game.shape)
        self._hint, guess = self._hints.next(self.game.turns)
        if guess:
            self.editor.fill(guess)
        return "hint"

    def _mark(self) -> str | None:
        if (peg := self.editor.latest()) is None:
            self._hint = _("Put a peg in a hole, and then mark it: out, in, or blank again.")
            return None
        return f"mark {spell(peg)}"

    def _copy_a_row(self) -> None:
        """Each press goes one row further up."""
        if turns := self.game.turns:
            self._copied = self._copied % len(turns) + 1
            self.editor.fill(turns[-self._copied].guess)

    def _type_attempts(self, digit: str) -> None:
        self._typed, self._attempts_touched = self._typed[-1:] + digit, True
        self._attempts = parse_attempts(self._typed) or self._attempts

    def _step_attempts(self, way: str) -> None:
        self._typed, self._attempts_touched = "", True
        stepped = self._attempts + (1 if way in ("up", "right") else -1)
        self._attempts = max(1, min(MAX_ATTEMPTS, stepped))

    def _hand_over(self) -> str:
        self._handing_over = True
        return f"attempts {self._attempts}"

    def _take_over(self, digit: str | None = None) -> None:
        self._handing_over = False
        if digit:
            self.editor.type(digit)
