"""The board and the panel that both sides of Mastermind share."""

from abc import abstractmethod
from functools import cached_property
from typing import TypeVar

from termgames.drawing.canvas import Canvas, scrolled
from termgames.drawing.panels import arrange
from termgames.drawing.style import ACCENT, BAD, MUTED, PLAIN, PRIZE, STRONG, inverted
from termgames.engine.view import View
from termgames.errors import BadInput
from termgames.games.mastermind import wording
from termgames.games.mastermind.codes import DIGITS, Answer
from termgames.games.mastermind.editor import CodeEditor
from termgames.games.mastermind.pegs import PITCH, draw_code, draw_hidden, draw_keys, draw_peg
from termgames.games.mastermind.rules import Mastermind
from termgames.games.mastermind.solver import Solver
from termgames.i18n import _

M = TypeVar("M", bound=Mastermind)

HEIGHT = 22
VISIBLE_ROWS = 10
PEGS_AT = 4
NOTE_WIDTH = 10
PANEL_WIDTH = 27


class BoardView(View[M]):
    notes_title: str

    def __init__(self, game: M) -> None:
        super().__init__(game)
        self.editor = CodeEditor(game.shape)
        self._complaint = ""  # why the last key did nothing
        self.keys_at = PEGS_AT + PITCH * game.shape.pegs
        self.note_at = self.keys_at + 2 * game.shape.pegs + 2
        self._first_row = self._looking_back = 0

    @cached_property
    def solver(self) -> Solver:
        return Solver(self.game.shape)

    @abstractmethod
    def play(self, key: str) -> str | None:
        """Handle a key while the round is on. Raises BadInput with a reason to show."""

    @abstractmethod
    def active_row(self) -> int: ...

    @abstractmethod
    def draw_active(self, board: Canvas, y: int) -> None: ...

    @abstractmethod
    def instruction(self) -> str: ...

    @abstractmethod
    def draw_note(self, note: Canvas, row: int) -> None:
        """Comment on a row of a finished round."""

    def action(self, key: str) -> str | None:
        scrolls = {"pageup": VISIBLE_ROWS, "pagedown": -VISIBLE_ROWS}
        if self.game.outcome:
            scrolls |= {"up": VISIBLE_ROWS, "down": -VISIBLE_ROWS}
        if key in scrolls:
            self._looking_back = max(0, min(self._looking_back + scrolls[key], self._focus()))
        elif not self.game.outcome:
            self._looking_back, self._complaint = 0, ""
            try:
                return self.play(key)
            except BadInput as error:
                self._complaint = wording.reason(error)
        return None

    def verdict(self) -> tuple[str, str]:
        return wording.verdict(self.game)

    def draw(self, canvas: Canvas, now: int) -> Canvas:
        columns = min(self.note_at + NOTE_WIDTH + 2, canvas.width - 20)
        panel_size = min(PANEL_WIDTH, canvas.width - columns), HEIGHT
        board, panel = arrange(canvas, (columns, HEIGHT), panel_size)
        assert panel
        self._draw_rows(board.frame(margin=0))
        self._draw_secret(board)
        self._draw_panel(panel.frame())
        return panel

    def draw_submit(self, board: Canvas, x: int, y: int) -> None:
        board.put(x, y, " Enter ", inverted(MUTED), click="enter")

    def _focus(self) -> int:
        return max(0, len(self.game.turns) - 1) if self.game.outcome else self.active_row()

    def _draw_secret(self, board: Canvas) -> None:
        game = self.game
        board.put(PEGS_AT, 0, " " * PITCH * game.shape.pegs)
        if game.outcome and game.secret:
            draw_code(board, PEGS_AT + 1, 0, game.secret)
        else:
            draw_hidden(board, PEGS_AT + 1, 0, game.shape.pegs)
        if game.outcome and game.turns:
            title = f" {_(self.notes_title)} "
            board.put(board.width - 2 - len(title), 0, title, STRONG)

    def _draw_rows(self, board: Canvas) -> None:
        game = self.game
        focus = self._focus() - self._looking_back
        self._first_row = first = scrolled(self._first_row, focus, VISIBLE_ROWS, game.attempts)
        for row in range(first, min(first + VISIBLE_ROWS, game.attempts)):
            y = 1 + 2 * (row - first)
            active = row == self.active_row() and not game.outcome
            board.put(0, y, f"{row + 1:2}", ACCENT if active else MUTED)
            if row < len(game.turns):
                draw_code(board, PEGS_AT, y, game.turns[row].guess)
                draw_keys(board, self.keys_at, y, game.turns[row].answer, game.shape.pegs)
                if game.outcome:
                    self.draw_note(board.region(self.note_at, y, NOTE_WIDTH, 1), row)
            else:
                draw_code(board, PEGS_AT, y, [None] * game.shape.pegs)
            if active:
                self.draw_active(board, y)

    def _draw_panel(self, panel: Canvas) -> None:
        game = self.game
        panel.pair(0, _("Attempts left"), game.attempts - len(game.turns), PRIZE)
        for color in range(game.shape.colors):
            row, column = divmod(color, (panel.width + 1) // 4)
            draw_peg(panel, 4 * column, 2 + row, color, click=DIGITS[color])
        panel.paragraph(5, wording.repeats(game.shape), MUTED)
        for y, keys, meaning in (
            (8, Answer(1, 0), _("right place")),
            (9, Answer(0, 1), _("wrong place")),
        ):
            panel.put(draw_keys(panel, 0, y, keys, 1) + 1, y, meaning)
        if not game.outcome:
            panel.paragraph(
                11, self._complaint or self.instruction(), BAD if self._complaint else PLAIN
            )
