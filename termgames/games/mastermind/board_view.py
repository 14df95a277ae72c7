"""The board, the panel and the row of pegs that every view of Mastermind has."""

import math
from abc import abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from termgames.drawing.canvas import Canvas, scrolled
from termgames.drawing.panels import Line, draw_lines, draw_status, note
from termgames.drawing.style import ACCENT, BAD, GOOD, MUTED, PLAIN, PRIZE, inverted
from termgames.engine.keys import PAGE, UP_DOWN, Control
from termgames.engine.view import Action, Controls, View
from termgames.engine.work import Work
from termgames.errors import BadInput
from termgames.games.mastermind import art, keys, wording
from termgames.games.mastermind.art import (
    SECRET_ROW,
    Board,
    Landing,
    Marks,
    Size,
    draw_marks,
    draw_peg,
    space_beside_a_panel,
    spell_mark,
)
from termgames.games.mastermind.codes import DIGITS, Answer, Code, Shape, Turn
from termgames.games.mastermind.options import MastermindOptions
from termgames.games.mastermind.rules import Mastermind
from termgames.i18n import N_, _
from termgames.text import wrap


class CodeEditor:
    def __init__(self, shape: Shape) -> None:
        self.shape = shape
        self.holes: list[int | None] = [None] * shape.pegs
        self.cursor = 0
        self._held: set[int] = set()

    def controls(self) -> Controls:
        return [
            keys.TYPE.each(self.type),
            keys.PICK.each(self._pick),
            keys.BACKSPACE.does(self._erase),
            keys.CLEAR.does(self._clear, ""),
        ]

    def type(self, digit: str) -> None:
        if digit in DIGITS[: self.shape.colors]:
            self.holes[self.cursor] = DIGITS.index(digit)
            self.cursor = self._first_free(after=self.cursor, default=self.cursor)

    def latest(self) -> tuple[int, int] | None:
        """The hole and colour of the peg under the cursor, or else of the one just typed."""
        holes = (hole for hole in range(self.cursor, -1, -1) if self.holes[hole] is not None)
        return next(((hole, self.holes[hole] or 0) for hole in holes), None)

    def hold(self) -> None:
        if self.holes[self.cursor] is not None:
            self._held ^= {self.cursor}

    def code(self) -> Code:
        """The row as a code. Raises BadInput with the reason if it is not one yet."""
        return self.shape.parse("".join(DIGITS[c] for c in self.holes if c is not None))

    def fill(self, code: Code) -> None:
        self._held = {hole for hole in self._held if self.holes[hole] == code[hole]}
        self.holes = list(code)

    def next_row(self) -> None:
        self.holes = [c if hole in self._held else None for hole, c in enumerate(self.holes)]
        self.cursor = self._first_free(after=-1, default=0)

    def draw(self, board: Board, y: int) -> None:
        size = board.size
        for hole, color in enumerate(self.holes):
            left = board.pegs_at + size.step * hole
            click = partial(self._go_to, hole)
            draw_peg(board.canvas, left, y, color, size, click)
            if hole in self._held:
                board.put(left + size.width, y, "=", PRIZE)
        left = board.pegs_at + size.step * self.cursor
        style = PRIZE if self.cursor in self._held else ACCENT
        board.put(left - 1, y, "[", style)
        board.put(left + size.width, y, "=" if self.cursor in self._held else "]", style)

    def palette_rows(self, columns: int, size: Size) -> int:
        """How many rows of pegs the colours take."""
        across = (columns + 1) // (size.width + 1)
        return math.ceil(self.shape.colors / across)

    def draw_palette(self, canvas: Canvas, marks: Marks, size: Size = art.SMALL) -> int:
        """Draw the colours, with the marks of the hole under the cursor. Returns the rows used."""
        step = size.width + 1
        across = (canvas.width + 1) // step
        rows = self.palette_rows(canvas.width, size)
        if size.rows > 1:  # Round pegs lie evenly on a slab of their own.
            across = math.ceil(self.shape.colors / rows)
            step = canvas.width // across
            art.draw_palette_slab(canvas.region(0, 0, canvas.width, rows * size.rows))
            canvas = canvas.region(
                (canvas.width - step * (across - 1) - size.width) // 2,
                0,
                canvas.width,
                canvas.height,
            )
        for color in range(self.shape.colors):
            row, column = divmod(color, across)
            x = step * column
            y = row * size.rows + size.rows // 2
            click = partial(self.type, DIGITS[color])
            mark = marks.get((self.cursor, color))
            draw_peg(canvas, x, y, color, size, click)
            if mark is not None:
                style = GOOD if mark else MUTED
                canvas.put(x, y, spell_mark(color, mark).center(size.width), style, click)
        return rows * size.rows

    def _go_to(self, hole: int) -> None:
        self.cursor = hole % self.shape.pegs

    def _pick(self, way: str) -> None:
        if way in ("left", "right"):
            self._go_to(self.cursor + (1 if way == "right" else -1))
            return
        color = self.holes[self.cursor]
        by = 1 if way == "up" else -1
        self.holes[self.cursor] = (min(0, by) if color is None else color + by) % self.shape.colors

    def _erase(self) -> None:
        if self.holes[self.cursor] is None:
            self.cursor = max(0, self.cursor - 1)
        self._clear()

    def _clear(self) -> None:
        self.holes[self.cursor] = None
        self._held.discard(self.cursor)

    def _first_free(self, after: int, default: int) -> int:
        holes = range(after + 1, self.shape.pegs)
        return next((hole for hole in holes if hole not in self._held), default)


M = TypeVar("M", bound=Mastermind)

NOTE_WIDTH = 10
SCROLL_ROWS = 5
ROOMY_PANEL_ROWS = 17
ROWS_BELOW_THE_PALETTE = 8  # The key pegs' meanings and the instruction need this many.


class BoardContents(NamedTuple):
    """What lies on the board."""

    shape: Shape
    rows: int
    turns: Sequence[Turn]
    secret: tuple[int | None, ...] | None  # A secret that is covered is None.
    active: int | None  # The active row is the one being entered, or SECRET_ROW.


class BoardView(View[M]):
    def __init__(self, game: M, options: MastermindOptions) -> None:
        super().__init__(game, options)
        self.editor = CodeEditor(game.shape)
        self.complaint = ""  # A complaint says why the last key did nothing.
        self._first_row = 0
        self._looking_back = 0
        self._landing = Landing()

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
        hint = ""
        if self.game.outcome and (self._first_row or self._looking_back):
            hint = N_("scroll")
        scrolling = UP_DOWN if hint else UP_DOWN.unlisted
        return [scrolling.each(self._scroll, hint or None), PAGE.each(self._scroll, "")]

    def verdict(self) -> tuple[str, str]:
        return wording.verdict(self.game)

    def draw(self, canvas: Canvas, now: int) -> Canvas:
        board = self._board(space_beside_a_panel(canvas))
        if (parts := board.with_panel(canvas)) is None:
            return self._draw_narrow(canvas)
        space, panel = parts
        self._draw_board(board, space)
        self._draw_panel(panel.box(), has_round_pegs=board.size.rows > 1)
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
        self._looking_back = 0
        self.complaint = ""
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
        if noted.size == board.size and noted.width < space.width:
            return noted
        return board

    def _draw_board(self, board: Board, space: Canvas) -> None:
        _shape, rows, turns, secret, active = self.contents
        board.place(space)
        landed, shown = self._landing.progress(space.motion, len(turns), board.holes)
        board.draw_secret(secret, shown)
        focus = self._focus() - self._looking_back
        self._first_row = first = scrolled(self._first_row, focus, board.visible, rows)
        has_notes = self.game.outcome and board.width >= board.note_at + NOTE_WIDTH
        for slot, row in enumerate(range(first, first + board.visible)):
            turn = turns[row] if row < len(turns) else None
            is_last = row == len(turns) - 1
            board.draw_row(slot, row + 1, turn, row == active, landed if is_last else board.holes)
            if has_notes and turn and row != active:
                self.draw_note(board, board.y_of(slot), row)
        if active == SECRET_ROW:
            self.draw_active(board, board.y_of(SECRET_ROW))
        elif active is not None and first <= active < first + board.visible:
            self.draw_active(board, board.y_of(active - first))

    def _draw_narrow(self, canvas: Canvas) -> Canvas:
        """Draw a status line, the board, and then the colours and a message, or the card."""
        game = self.game
        message = self._message()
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

    def _draw_panel(self, panel: Canvas, has_round_pegs: bool) -> None:
        top = int(panel.height >= ROOMY_PANEL_ROWS)
        facts = self.facts()
        draw_lines(panel.region(0, top, panel.width, len(facts)), facts)
        y = 2 * top + len(facts)
        size = art.SMALL
        if has_round_pegs and not self.marks:
            needed = self.editor.palette_rows(panel.width, art.ROUND) * art.ROUND.rows
            if y + needed + ROWS_BELOW_THE_PALETTE <= panel.height:
                size = art.ROUND
        palette = panel.region(0, y, panel.width, panel.height)
        y += self.editor.draw_palette(palette, self.marks, size) + top
        if self.marks:
            y += draw_marks(panel.region(0, y, panel.width, 6), self.game.shape, self.marks) + top
            draw_lines(
                panel.region(0, y, panel.width, panel.height),
                [self._message()._replace(priority=1)],
            )
            return
        for key, meaning in (Answer(1, 0), _("right place")), (Answer(0, 1), _("wrong place")):
            panel.put(art.draw_keys(panel, 0, y, key, 1) + 1, y, meaning)
            y += 1
        lines = [note(wording.repeats(self.game.shape)), note(""), self._message()]
        draw_lines(panel.region(0, y + top, panel.width, panel.height), lines)

    def _message(self) -> Line:
        if self.game.outcome:
            return note("")
        if self.complaint:
            return note(self.complaint, BAD, priority=0)
        return note(self.instruction(), GOOD if self.contents.active is None else PLAIN, priority=0)
