"""Mastermind on the screen, when the computer guesses."""

from termgames.drawing.canvas import Canvas
from termgames.drawing.style import ACCENT, BAD, GOOD, PLAIN, SELECTED
from termgames.engine.view import KeyHints
from termgames.games.mastermind.board_view import PEGS_AT, BoardView
from termgames.games.mastermind.codes import DIGITS, Answer, spell
from termgames.games.mastermind.pegs import draw_code, draw_keys
from termgames.games.mastermind.rules import Answering
from termgames.games.mastermind.solver import Advice
from termgames.i18n import N_, _


class AnsweringView(BoardView[Answering]):
    notes_title = N_("Your answers")

    def __init__(self, game: Answering) -> None:
        super().__init__(game)
        self._counts, self._field = [0, 0], 0  # the blacks and whites being entered
        # When no secret fits, the player picks a row: an answer to correct, or the secret.
        self._rows_back = 0
        self._editing = False

    def keys(self) -> KeyHints:
        if self._picking:
            return ("↑↓", N_("row")), ("Enter", N_("select"))
        if self._revealing:
            return ("←↑↓→", N_("pegs")), ("Enter", N_("reveal")), ("Tab", N_("back"))
        return ("←→", N_("black/white")), ("↑↓", N_("count")), ("Enter", N_("answer"))

    def play(self, key: str) -> str | None:
        if self._picking:
            self._pick(key)
        elif key == "tab":
            self._editing = False
        elif key == "enter":
            return self._submit()
        elif self._revealing:
            self.editor.key(key)
        else:
            self._count(key)
        return None

    def active_row(self) -> int:
        return len(self.game.turns) - self._rows_back

    def instruction(self) -> str:
        if self._picking:
            return _("No secret fits these answers. Pick one to correct, or reveal your secret.")
        if self._revealing:
            return _("Enter your secret, and I will show which answer was wrong.")
        if self._advice is None:
            return _("Give the right answer to this guess.")
        text = _("Think of a secret, and answer my guess.")
        return text + (" " + _("Chosen from a sample.") if self._advice.sampled else "")

    def draw_active(self, board: Canvas, y: int) -> None:
        if self._picking:
            board.put(2, y, "►", ACCENT)
            if not self._rows_back:
                board.put(self.keys_at, y, f" {_('Reveal my secret')} ", SELECTED)
        elif self._revealing:
            self.editor.draw(board, PEGS_AT, y)
            self.draw_submit(board, self.keys_at, y)
        else:
            if self._advice:
                draw_code(board, PEGS_AT, y, self._advice.guess)
            self._draw_counts(board, y)

    def draw_note(self, note: Canvas, row: int) -> None:
        if row in self.game.wrong_rows:
            note.put(0, 0, _("wrong"), BAD)
        elif self.game.secret:
            note.put(0, 0, _("right"), GOOD)

    @property
    def _advice(self) -> Advice | None:
        return self.solver.advise(self.game.turns)

    @property
    def _picking(self) -> bool:
        return self._advice is None and not self._editing

    @property
    def _revealing(self) -> bool:
        return self._editing and not self._rows_back

    def _pick(self, key: str) -> None:
        turns = self.game.turns
        if key in ("up", "down"):
            self._rows_back = (self._rows_back + (1 if key == "up" else -1)) % (len(turns) + 1)
        elif key == "enter":
            self._editing = True
            if self._rows_back:
                self._counts = list(turns[self.active_row()].answer)

    def _count(self, key: str) -> None:
        field, pegs = self._field, self.game.shape.pegs
        if key in ("left", "right", "backspace"):
            self._field = int(key == "right")
        elif key in ("up", "down"):
            self._set_count((self._counts[field] + (1 if key == "up" else -1)) % (pegs + 1))
        elif key.startswith("count "):
            self._field = int(key.removeprefix("count "))
            self._count("up")
        elif len(key) == 1 and key in DIGITS and int(key) <= pegs:
            self._set_count(int(key))
            self._field = 1 - field

    def _set_count(self, count: int) -> None:
        other = 1 - self._field
        self._counts[self._field] = count
        self._counts[other] = min(self._counts[other], self.game.shape.pegs - count)

    def _submit(self) -> str:
        counts = "{}{}".format(*self._counts)
        if self._revealing:
            action = f"reveal {spell(self.editor.code())}"
        elif self._advice:
            action = f"answer {spell(self._advice.guess)} {counts}"
        else:
            action = f"correct {self.active_row()} {counts}"
        self._counts, self._field, self._rows_back, self._editing = [0, 0], 0, 0, False
        return action

    def _draw_counts(self, board: Canvas, y: int) -> None:
        draw_keys(board, self.keys_at, y, Answer(*self._counts), self.game.shape.pegs)
        for field, key in enumerate((Answer(1, 0), Answer(0, 1))):
            style = SELECTED if field == self._field else PLAIN
            x = self.note_at + 5 * field
            x = board.put(x, y, f" {self._counts[field]}", style, click=f"count {field}")
            draw_keys(board, x, y, key, 1)
