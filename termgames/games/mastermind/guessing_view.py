"""Mastermind on the screen, when a player guesses."""

from collections.abc import Sequence

from termgames.drawing.canvas import Canvas
from termgames.drawing.panels import CARD_SIZE
from termgames.drawing.style import BAD, MUTED, PRIZE, SELECTED, STRONG
from termgames.engine.keys import CONFIRM, MOVE
from termgames.engine.view import Controls
from termgames.errors import BadInput
from termgames.games.mastermind import keys, wording
from termgames.games.mastermind.board import Board
from termgames.games.mastermind.board_view import BoardView
from termgames.games.mastermind.codes import contradicted, spell
from termgames.games.mastermind.editor import CodeEditor
from termgames.games.mastermind.options import MAX_ATTEMPTS
from termgames.games.mastermind.rules import Guessing, parse_attempts
from termgames.i18n import N_, _


class GuessingView(BoardView[Guessing]):
    def __init__(self, game: Guessing) -> None:
        super().__init__(game)
        self._hint = ""
        self._attempts, self._typed = game.attempts, ""
        self._attempts_touched = self._handing_over = False

    def play_controls(self) -> Controls:
        if self.game.awaits == "attempts":
            return [
                keys.TYPE.each(self._type_attempts),
                MOVE.each(self._step_attempts, N_("change")),
                CONFIRM.does(self._hand_over, N_("confirm"), careful=not self._attempts_touched),
            ]
        if self._handing_over:
            return [CONFIRM.does(self._take_over, N_("start")), keys.TYPE.each(self._take_over)]
        if self.game.awaits == "secret":
            return [*self.editor.controls(), keys.SUBMIT.does(self.submit, N_("confirm"))]
        return [
            keys.SUBMIT.does(self.submit),
            keys.HINT.does(self._give_hint),
            *self.editor.controls(),
            keys.HOLD.does(self.editor.hold),
        ]

    def story(self) -> Sequence[tuple[str, object]]:
        return [(_("Guesses"), f"{len(self.game.turns)}/{self.game.attempts}")]

    def summary(self) -> str:
        game = self.game
        warmth = "".join("·░▒▓█"[4 * turn.answer.black // game.shape.pegs] for turn in game.turns)
        return f"{game.tally or 'X'}/{game.attempts} {warmth}"

    def submit(self) -> str:
        code = self.editor.code()
        for number, turn in enumerate(self.game.turns, 1):
            if turn.guess == code:  # the rules allow it, and old records have such rows
                raise BadInput(_("that was guess {number} already", number=number))
        self._hint = ""
        if self.game.awaits == "secret":
            self.editor = CodeEditor(self.game.shape)
        self.editor.next_row()
        return f"{self.game.awaits} {spell(code)}"

    def active_row(self) -> int:
        return len(self.game.turns)

    def instruction(self) -> str:
        if self.game.awaits == "secret":
            return _("Player 1: set the secret while the other looks away.")
        return self._hint or _("Find the secret. Pick colours with the arrows, digits or mouse.")

    def draw(self, canvas: Canvas, now: int) -> Canvas:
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
        turns = self.game.turns
        after = board.put(board.note_at, y, str(self.solver.review(turns)[row]), MUTED)
        if (earlier := contradicted(turns[row].guess, turns[:row])) is not None:
            board.put(after + 1, y, f"!{earlier + 1}", BAD)

    def _give_hint(self) -> str | None:
        if (advice := self.solver.advise(self.game.turns)) is None:
            return None
        self.editor.fill(advice.guess)
        self._hint = wording.hint(advice)
        return "hint"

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
