"""Mastermind on the screen, when the computer guesses."""

from functools import partial

from termgames.drawing.style import ACCENT, BAD, GOOD, SELECTED
from termgames.engine.keys import CONFIRM, ERASE, LEFT_RIGHT, NEXT, UP_DOWN
from termgames.engine.view import Controls
from termgames.engine.work import Remembered
from termgames.games.mastermind import art, keys
from termgames.games.mastermind.art import Board, draw_code
from termgames.games.mastermind.board_view import BoardView
from termgames.games.mastermind.codes import spell
from termgames.games.mastermind.optimal import solver_for
from termgames.games.mastermind.options import AnsweringOptions
from termgames.games.mastermind.rules import Answering
from termgames.games.mastermind.solver import Suggestion
from termgames.i18n import N_, _


class AnsweringView(BoardView[Answering]):
    def __init__(self, game: Answering, options: AnsweringOptions) -> None:
        super().__init__(game, options)
        self.solver = solver_for(game.shape, options.strategy)
        self._suggesting = Remembered(self.solver.suggesting, most=1)
        self._start_afresh()

    def play_controls(self) -> Controls:
        if self._is_thinking:
            return []
        if self._picking:
            return [UP_DOWN.each(self._pick), CONFIRM.does(self._edit, guarded=not self._touched)]
        back = [NEXT.does(self._start_afresh, N_("back"))] if self._editing else []
        if self._revealing:
            return [*self.editor.controls(), CONFIRM.does(self.submit, N_("reveal")), *back]
        return [
            keys.TYPE.each(self._type_count),
            CONFIRM.does(self.submit, N_("answer"), guarded=not self._touched),
            UP_DOWN.each(self._step_count, N_("count")),
            LEFT_RIGHT.each(lambda way: self._choose_field(way == "right"), N_("black/white")),
            ERASE.does(partial(self._choose_field, 0), ""),
            *back,
        ]

    def submit(self) -> str:
        counts = "{}{}".format(*self._counts)
        if self._revealing:
            action = f"reveal {spell(self.editor.code())}"
        elif self._suggestion:
            action = f"answer {spell(self._suggestion.guess)} {counts}"
        else:
            action = f"correct {self.active_row()} {counts}"
        self._start_afresh()
        return action

    def active_row(self) -> int:
        return len(self.game.turns) - self._rows_back

    def instruction(self) -> str:
        if self._is_thinking:
            return _("Thinking") + "..."
        if self._picking:
            return _("No secret fits these answers. Pick one to correct, or reveal your secret.")
        if self._revealing:
            return _("Enter your secret, and I will show which answer was wrong.")
        if self._suggestion is None:
            return _("Give the right answer to this guess.")
        text = _("Think of a secret, and answer my guess: blacks, then whites.")
        return text + (" " + _("Chosen from a sample.") if self._suggestion.sampled else "")

    def draw_active(self, board: Board, y: int) -> None:
        if self._is_thinking:
            return
        if self._picking:
            board.put(board.pegs_at - 1, y, "►", ACCENT)
            if not self._rows_back:
                board.put(board.pegs_at, y, f" {_('Reveal my secret')} ", SELECTED)
        elif self._revealing:
            self.editor.draw(board, y)
            self.draw_submit(board, y)
        else:
            if self._suggestion:
                draw_code(
                    board.canvas,
                    board.pegs_at,
                    y,
                    self._suggestion.guess,
                    board.size,
                )
            self._draw_counts(board, y)

    def draw_note(self, board: Board, y: int, row: int) -> None:
        if row in self.game.wrong_rows:
            board.put(board.note_at, y, _("wrong"), BAD)
        elif self.game.secret:
            board.put(board.note_at, y, _("correct"), GOOD)

    @property
    def _suggestion(self) -> Suggestion | None:
        return self._suggesting.task(tuple(self.game.turns)).poll()

    @property
    def _is_thinking(self) -> bool:
        return (
            self._suggestion is None and not self._suggesting.task(tuple(self.game.turns)).is_done
        )

    @property
    def _picking(self) -> bool:
        return self._suggestion is None and not self._editing

    @property
    def _revealing(self) -> bool:
        return self._editing and not self._rows_back

    def _start_afresh(self) -> None:
        # The player enters the blacks and then the whites.
        self._counts = [0, 0]
        self._field = 0
        # When no secret fits, the player picks a row: an answer to correct, or the secret.
        self._rows_back = 0
        self._editing = False
        self._touched = False

    def _pick(self, way: str) -> None:
        self._rows_back += 1 if way == "up" else -1
        self._rows_back %= len(self.game.turns) + 1
        self._touched = True

    def _edit(self) -> None:
        self._editing = True
        self._touched = False
        if self._rows_back:
            self._counts = list(self.game.turns[self.active_row()].answer)

    def _choose_field(self, field: int) -> None:
        self._field = int(field)

    def _click_field(self, field: int) -> None:
        self._choose_field(field)
        self._step_count("up")

    def _step_count(self, way: str) -> None:
        count = self._counts[self._field] + (1 if way == "up" else -1)
        self._set_count(count % (self.game.shape.pegs + 1))

    def _type_count(self, digit: str) -> None:
        if int(digit) <= self.game.shape.pegs:
            self._set_count(int(digit))
            self._field = 1 - self._field

    def _set_count(self, count: int) -> None:
        other = 1 - self._field
        self._touched = True
        self._counts[self._field] = count
        self._counts[other] = min(self._counts[other], self.game.shape.pegs - count)

    def _draw_counts(self, board: Board, y: int) -> None:
        black, white, _empty = art.key_glyphs(board.canvas.look)
        board.put(board.keys_at, y, " " * (board.note_at - board.keys_at - 1))
        x = board.put(board.keys_at, y, " ", art.BLACK_KEY)
        for field, glyph, style in (0, black, art.BLACK_KEY), (1, white, art.WHITE_KEY):
            click = partial(self._click_field, field)
            digit_style = SELECTED if field == self._field else style
            x = board.put(x, y, str(self._counts[field]), digit_style, click)
            x = board.put(x, y, f"{glyph} ", style, click)
