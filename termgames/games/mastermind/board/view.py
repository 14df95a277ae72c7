"""The board and the panel that both sides of Mastermind share."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from termgames.drawing.canvas import Canvas, scrolled
from termgames.drawing.panels import (
    Line,
    draw_lines,
    draw_status,
    note,
)
from termgames.drawing.style import BAD, GOOD, MUTED, PLAIN, PRIZE, inverted
from termgames.engine.keys import PAGE, UP_DOWN, Control
from termgames.engine.view import Action, Controls, View
from termgames.engine.work import Work
from termgames.errors import BadInput
from termgames.games.mastermind import wording
from termgames.games.mastermind.base import Mastermind
from termgames.games.mastermind.board import pegs
from termgames.games.mastermind.board.editor import CodeEditor
from termgames.games.mastermind.board.layout import SECRET_ROW, Board, space_beside_a_panel
from termgames.games.mastermind.board.marks import Marks, draw_marks
from termgames.games.mastermind.codes import Answer, Shape, Turn
from termgames.games.mastermind.options import MastermindOptions
from termgames.i18n import N_, _
from termgames.text import wrap

M = TypeVar("M", bound=Mastermind)

NOTE_WIDTH = 10
SCROLL_ROWS = 5


class BoardContents(NamedTuple):
    """What lies on the board."""

    shape: Shape
    rows: int
    turns: Sequence[Turn]
    secret: tuple[int | None, ...] | None  # This is None while it is covered.
    active: int | None  # This is the row being entered, or SECRET_ROW.


class BoardView(View[M]):
    def __init__(self, game: M, options: MastermindOptions) -> None:
        super().__init__(game, options)
        self.editor = CodeEditor(game.shape)
        self.complaint = ""  # This says why the last key did nothing.
        self._first_row = self._looking_back = 0

    @abstractmethod
    def play_controls(self) -> Controls:
        """The mode's own controls. Any of them may raise BadInput, with a reason to show."""

    @abstractmethod
    def submit(self) -> str | None: ...

    @abstractmethod
    def active_row(self) -> int: ...

    @abstractmethod
    def draw_active(self, board: Board, y: int) -> None: ...

    @abstractmethod
    def instruction(self) -> str: ...

    @abstractmethod
    def draw_note(self, board: Board, y: int, row: int) -> None:
        """Comment on a row of a finished round."""

    def controls(self) -> Controls:
        return [
            Control(control.command, partial(self._attempt, control.run), control.guarded)
            for control in self.play_controls()
        ]

    def toggles(self) -> Sequence[Control[None]]:
        hint = N_("scroll") if self.game.outcome and (self._first_row or self._looking_back) else ""
        return [UP_DOWN.each(self._scroll, hint), PAGE.each(self._scroll, "")]

    def verdict(self) -> tuple[str, str]:
        return wording.verdict(self.game)

    def draw(self, canvas: Canvas, now: int) -> Canvas:
        board = self._board(space_beside_a_panel(canvas))
        if (parts := board.with_panel(canvas)) is None:
            return self._draw_narrow(canvas)
        space, panel = parts
        self._draw_board(board, space)
        self._draw_panel(panel.box())
        return panel

    @property
    def contents(self) -> BoardContents:
        game = self.game
        secret, active = (game.secret, None) if game.outcome else (None, self.active_row())
        return BoardContents(game.shape, game.attempts, game.turns, secret, active)

    def facts(self) -> list[Line]:
        return [Line(_("Attempts left"), self.game.attempts_left, PRIZE)]

    @property
    def marks(self) -> Marks:
        return {}

    def draw_submit(self, board: Board, y: int) -> None:
        click = partial(self._attempt, lambda _name: self.submit(), "")
        board.put(board.keys_at, y, " Enter ", inverted(MUTED), click)

    def _attempt(
        self, run: Callable[[str], Action | Work[Action]], name: str
    ) -> Action | Work[Action]:
        self._looking_back, self.complaint = 0, ""
        try:
            return run(name)
        except BadInput as error:
            self.complaint = wording.reason(error)
            return None

    def _scroll(self, name: str) -> None:
        by = SCROLL_ROWS if name.endswith("up") else -SCROLL_ROWS
        self._looking_back = max(0, min(self._looking_back + by, self._focus()))

    def _focus(self) -> int:
        contents = self.contents
        return max(0, len(contents.turns) - 1 if contents.active is None else contents.active)

    def _board(self, space: Canvas) -> Board:
        """Size the board. A finished one has space for notes, unless that would shrink the pegs."""
        shape, rows, turns, _secret, active = self.contents
        used = len(turns) + (active is not None)
        board = Board(space, shape.pegs, rows, used)
        if not self.game.outcome:
            return board
        noted = Board(space, shape.pegs, rows, used, NOTE_WIDTH)
        return noted if noted.size == board.size and noted.width < space.width else board

    def _draw_board(self, board: Board, space: Canvas) -> None:
        _shape, rows, turns, secret, active = self.contents
        board.place(space)
        board.draw_secret(secret)
        if active == SECRET_ROW:
            self.draw_active(board, board.y_of(SECRET_ROW))
        focus = self._focus() - self._looking_back
        self._first_row = first = scrolled(self._first_row, focus, board.visible, rows)
        has_notes = self.game.outcome and board.width >= board.note_at + NOTE_WIDTH
        for slot, row in enumerate(range(first, first + board.visible)):
            board.draw_row(slot, row + 1, turns[row] if row < len(turns) else None, row == active)
            if row == active:
                self.draw_active(board, board.y_of(slot))
            elif has_notes and row < len(turns):
                self.draw_note(board, board.y_of(slot), row)

    def _draw_narrow(self, canvas: Canvas) -> Canvas:
        """Draw a status line, the board, and then the colours and a message, or the card."""
        game, message = self.game, self._message()
        below = max(3, len(wrap(message.text, canvas.width)) + 1)
        if game.outcome:
            below = max(8, canvas.height - len(game.turns) - 3)
        else:
            draw_status(canvas.region(0, 0, canvas.width, 1), self.facts())
        space = canvas.region(
            0, int(not game.outcome), canvas.width, canvas.height - below - (not game.outcome)
        )
        self._draw_board(self._board(space), space)
        foot = canvas.region(0, canvas.height - below, canvas.width, below)
        if not game.outcome:
            self.editor.draw_palette(
                foot.region((foot.width + 1) // 2 - 2 * game.shape.colors, 0, 40, 1), self.marks
            )
            foot.paragraph(1, message.text, message.style, centered=True)
        return foot if game.outcome else canvas.middle(26, 12)

    def _draw_panel(self, panel: Canvas) -> None:
        top = int(panel.height > 16)
        facts = self.facts()
        draw_lines(panel.region(0, top, panel.width, len(facts)), facts)
        y = 2 * top + len(facts)
        y += self.editor.draw_palette(panel.region(0, y, panel.width, 3), self.marks) + top
        if self.marks:
            y += draw_marks(panel.region(0, y, panel.width, 6), self.game.shape, self.marks) + top
            draw_lines(
                panel.region(0, y, panel.width, panel.height),
                [self._message()._replace(priority=1)],
            )
            return
        for key, meaning in (Answer(1, 0), _("right place")), (Answer(0, 1), _("wrong place")):
            panel.put(pegs.draw_keys(panel, 0, y, key, 1) + 1, y, meaning)
            y += 1
        lines = [note(wording.repeats(self.game.shape)), note(""), self._message()]
        draw_lines(panel.region(0, y + top, panel.width, panel.height), lines)

    def _message(self) -> Line:
        if self.game.outcome:
            return note("")
        if self.complaint:
            return note(self.complaint, BAD, priority=0)
        return note(self.instruction(), GOOD if self.contents.active is None else PLAIN, priority=0)
