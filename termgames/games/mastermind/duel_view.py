"""A duel on the screen: one seat's board, and the other's key pegs beside it."""

from termgames.drawing.canvas import Canvas
from termgames.drawing.panels import Line, card_away_from, draw_status
from termgames.drawing.style import BAD, MUTED, PLAIN, Style
from termgames.engine.match_view import SEAT_STYLES, START, MatchView
from termgames.engine.view import Controls
from termgames.errors import BadInput
from termgames.games.mastermind import duel, keys, pegs, wording
from termgames.games.mastermind.board import Board
from termgames.games.mastermind.codes import refuse_repeat, spell
from termgames.games.mastermind.duel import Duel
from termgames.games.mastermind.editor import CodeEditor
from termgames.i18n import _
from termgames.text import fit, width

ROWS_IN_SIGHT = 9  # so that the pegs grow in the same windows as when playing alone


class DuelView(MatchView[Duel]):
    def __init__(self, game: Duel) -> None:
        super().__init__(game)
        self._editor, self._heat, self._complaint = CodeEditor(game.shape), game.heat, ""

    def controls(self) -> Controls:
        if self.game.phase == "ready":
            return [START.does(lambda: "start")]
        return [
            keys.SUBMIT.does(self._submit),
            *self._editor.controls(),
            keys.HOLD.does(self._editor.hold),
        ]

    def draw(self, canvas: Canvas, now: int) -> Canvas:
        game = self.game
        if self._heat != game.heat:
            self._editor, self._heat, self._complaint = CodeEditor(game.shape), game.heat, ""
        message = self.message(now) or self._instruction()
        clock = Line(_("Seconds"), max(0, -((now - game.row_began - duel.ROW_MS) // 1000)), BAD)
        status = [*self.scoreboard(str, has_panel=False), *[clock] * (game.phase == "running")]
        draw_status(canvas.region(0, 0, canvas.width, 1), status)
        room = canvas.region(0, 2, canvas.width, canvas.height - 3)
        shown = self.seats or (
            tuple(game.seats) if canvas.width >= 16 * game.shape.pegs + 20 else (0,)
        )
        for index, seat in enumerate(shown):
            columns = room.width // len(shown)
            half = canvas.region(index * columns, 1, columns, canvas.height - 2)
            self._draw_board(half, seat, with_other=len(shown) == 1)
        canvas.center(canvas.height - 1, fit(message[0], canvas.width), message[1])
        return card_away_from(room, 0)

    def _draw_board(self, area: Canvas, seat: int, with_other: bool) -> None:
        game, holes, other = self.game, self.game.shape.pegs, 1 - seat
        turns, room = game.turns[seat], area.region(0, 1, area.width, area.height)
        board = Board(room, holes, ROWS_IN_SIGHT, game.row + 1, note_width=(holes + 1) * with_other)
        board.place(room)
        names = {seat: self.name(seat)} | (
            {other: f" {_('vs')} {self.name(other)}"} if with_other else {}
        )
        x = (area.width - sum(map(width, names.values()))) // 2
        for each, name in names.items():
            x = area.put(x, 0, name, SEAT_STYLES[each])
        board.draw_secret(game.secret if game.phase == "verdict" else None)
        first = max(0, min(len(turns) + 1, duel.MOST_ROWS) - board.visible)
        for slot, row in enumerate(range(first, first + board.visible)):
            active = row == len(turns) and game.phase == "running"
            board.draw_row(slot, row + 1, turns[row] if row < len(turns) else None, active)
            if active and seat in self.seats:
                self._draw_own_row(board, board.y_of(slot), seat)
            if with_other and row < len(game.turns[other]):
                black, white = game.turns[other][row].answer
                keys_shown = ("●" * black + "○" * white).ljust(holes, "·")
                x = min(board.note_at, board.width - holes)
                board.put(
                    x,
                    board.y_of(slot),
                    keys_shown.replace("●", "#") if area.look.ascii else keys_shown,
                    SEAT_STYLES[other],
                )

    def _draw_own_row(self, board: Board, y: int, seat: int) -> None:
        if seat in self.game.submitted:
            pegs.draw_code(board.canvas, board.pegs_at, y, self.game.submitted[seat][1], board.size)
        else:
            self._editor.draw(board, y)

    def _instruction(self) -> tuple[str, Style]:
        game = self.game
        if self._complaint:
            return self._complaint, BAD
        if game.outcome or not self.seats:
            return "", PLAIN
        if self.seats[0] in game.submitted:
            return _("Waiting for the other row"), MUTED
        colors = _("Colours 1 to {last}.", last=game.shape.colors)
        return (
            f"{colors} {_('Their row is in!') if game.submitted else wording.repeats(game.shape)}",
            PLAIN,
        )

    def _submit(self) -> str | None:
        if not self.game.can_move(self.seats[0]):
            return None
        try:
            code = self._editor.code()
            refuse_repeat(code, self.game.turns[self.seats[0]])
        except BadInput as error:
            self._complaint = wording.reason(error)
            return None
        self._complaint = ""
        self._editor.next_row()
        return f"guess {spell(code)}"
