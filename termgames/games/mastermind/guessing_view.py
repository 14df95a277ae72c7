"""Mastermind on the screen, when a player guesses."""

from functools import cached_property

from termgames.drawing.canvas import Canvas
from termgames.drawing.panels import CARD_SIZE
from termgames.drawing.style import BAD, MUTED, PRIZE, SELECTED, STRONG
from termgames.engine.view import KeyHints
from termgames.games.mastermind import wording
from termgames.games.mastermind.board_view import PEGS_AT, BoardView
from termgames.games.mastermind.codes import contradicted, spell
from termgames.games.mastermind.editor import CodeEditor
from termgames.games.mastermind.options import MAX_ATTEMPTS
from termgames.games.mastermind.rules import Guessing, parse_attempts
from termgames.i18n import N_, _


class GuessingView(BoardView[Guessing]):
    notes_title = N_("Secrets possible")

    def __init__(self, game: Guessing) -> None:
        super().__init__(game)
        self._hint = ""
        self._attempts, self._typed = game.attempts, ""
        self._handing_over = False

    def keys(self) -> KeyHints:
        if self.game.awaits == "attempts":
            return ("↑↓", N_("change")), ("Enter", N_("confirm"))
        if self.game.awaits == "secret":
            return ("←→", N_("hole")), ("↑↓", N_("colour")), ("Enter", N_("confirm"))
        return (
            ("←↑↓→", N_("pegs")),
            ("Enter", N_("guess")),
            (N_("Space"), N_("hold")),
            ("h", N_("hint")),
        )

    def summary(self) -> str:
        game = self.game
        warmth = "".join("·░▒▓█"[4 * turn.answer.black // game.shape.pegs] for turn in game.turns)
        return f"{game.tally or 'X'}/{game.attempts} {warmth}"

    def play(self, key: str) -> str | None:
        game = self.game
        if game.awaits == "attempts":
            return self._choose_attempts(key)
        if self._handing_over:
            self._handing_over = False
            if key == "enter":
                return None
        if key == "enter":
            return self._submit()
        if key == "h" and game.awaits == "guess" and (advice := self.solver.advise(game.turns)):
            self.editor.fill(advice.guess)
            self._hint = wording.hint(advice)
            return "hint"
        self.editor.key(key)
        return None

    def active_row(self) -> int:
        return len(self.game.turns)

    def instruction(self) -> str:
        if self.game.awaits == "secret":
            return _("Player 1: set the secret while the other looks away.")
        return self._hint or _("Find the secret. Pick colours with the arrows, digits or mouse.")

    def draw(self, canvas: Canvas, now: int) -> Canvas:
        if self.game.awaits != "attempts" and not self._handing_over:
            return super().draw(canvas, now)
        box = canvas.middle(50, 7).frame()
        if self._handing_over:
            box.center(1, _("The secret is hidden"), PRIZE)
            box.center(3, _("Player 2: press Enter, and guess it."))
        else:
            box.center(1, _("Player 1: how many attempts?"), STRONG)
            box.center(3, f" ◄ {self._attempts:2} ► ", SELECTED)
        return canvas.middle(*CARD_SIZE)

    def draw_active(self, board: Canvas, y: int) -> None:
        self.editor.draw(board, PEGS_AT, y)
        self.draw_submit(board, self.keys_at, y)

    def draw_note(self, note: Canvas, row: int) -> None:
        after = note.put(0, 0, str(self._possible[row]), MUTED)
        turns = self.game.turns
        if (earlier := contradicted(turns[row].guess, turns[:row])) is not None:
            note.put(after + 1, 0, f"!{earlier + 1}", BAD)

    def verdict(self) -> tuple[str, str]:
        headline, detail = super().verdict()
        turns = self.game.turns
        if any(contradicted(t.guess, turns[:row]) is not None for row, t in enumerate(turns)):
            detail += " " + _("!N marks a guess that contradicts answer N.")
        return headline, detail

    @cached_property
    def _possible(self) -> list[int]:
        return self.solver.review(self.game.turns)

    def _submit(self) -> str:
        code = self.editor.code()
        self._hint = ""
        if self.game.awaits == "secret":
            self.editor = CodeEditor(self.game.shape)  # no held peg may give the secret away
        self.editor.next_row()
        return f"{self.game.awaits} {spell(code)}"

    def _choose_attempts(self, key: str) -> str | None:
        if key == "enter":
            self._handing_over = True
            return f"attempts {self._attempts}"
        steps = {"up": 1, "right": 1, "down": -1, "left": -1}
        self._typed = self._typed[-1:] + key if key.isdecimal() else ""
        stepped = max(1, min(MAX_ATTEMPTS, self._attempts + steps.get(key, 0)))
        self._attempts = parse_attempts(self._typed) or stepped
        return None
