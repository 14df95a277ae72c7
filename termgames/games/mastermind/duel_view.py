"""A duel on the screen: one seat's board, and the other's key pegs beside it."""

from collections.abc import Sequence

from termgames.drawing.canvas import Canvas
from termgames.drawing.panels import GAP, Line, card_away_from, draw_lines, draw_status, note
from termgames.drawing.style import BAD, MUTED, PLAIN, STRONG, Style, inverted
from termgames.engine.match_view import SEAT_STYLES, START, MatchView
from termgames.engine.view import Controls
from termgames.errors import BadInput
from termgames.games.mastermind import art, keys, wording
from termgames.games.mastermind.art import Board, Landing, space_beside_a_panel
from termgames.games.mastermind.board_view import CodeEditor
from termgames.games.mastermind.codes import refuse_repeat, spell
from termgames.games.mastermind.duel import ROW_MS, Duel
from termgames.games.mastermind.options import MastermindOptions
from termgames.i18n import _
from termgames.text import fit, seconds_until, width

ROWS_IN_SIGHT = 9  # With this many, the pegs grow in the same windows as when playing alone.
HURRY_SECONDS = 10


class DuelView(MatchView[Duel]):
    def __init__(self, game: Duel, options: MastermindOptions) -> None:
        super().__init__(game, options)
        self._editor = CodeEditor(game.shape)
        self._heat = game.heat
        self._complaint = ""
        self._landings = [Landing() for _seat in game.seats]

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
            self._editor = CodeEditor(game.shape)
            self._heat = game.heat
            self._complaint = ""
        if not self.seats and canvas.width >= 16 * game.shape.pegs + 20:
            return self._draw_without_panel(canvas, game.seats, now)
        seat = self.seats[0] if self.seats else 0
        board = self._board(space_beside_a_panel(canvas), seat, with_other=True)
        if (parts := board.with_panel(canvas)) is None:
            return self._draw_without_panel(canvas, [seat], now)
        space, panel = parts
        self._draw_board(board, space, seat, with_other=True)
        self._draw_panel(panel.box(), now)
        return panel

    def _draw_panel(self, panel: Canvas, now: int) -> None:
        top = self._editor.draw_palette(panel.region(0, 1, panel.width, 3), {}) + 1
        text, style = self._message(now)
        tip = _("Send your row first, and you see your rival's too.") if self.seats else ""
        lines = [
            GAP,
            *self.scoreboard(self._seat_status, has_panel=True),
            *self._clock(now),
            GAP,
            note(text, style, priority=0),
            GAP,
            note(tip, priority=6),
        ]
        draw_lines(panel.region(0, top, panel.width, panel.height), lines)

    def _draw_without_panel(self, canvas: Canvas, seats: Sequence[int], now: int) -> Canvas:
        """Draw a status line, a board for each of these seats, and a message."""
        status = [*self.scoreboard(self._seat_status, has_panel=False), *self._clock(now)]
        draw_status(canvas.region(0, 0, canvas.width, 1), status)
        columns = canvas.width // len(seats)
        with_other = len(seats) == 1
        for index, seat in enumerate(seats):
            self._draw_names(canvas.region(index * columns, 1, columns, 1), seat, with_other)
            space = canvas.region(index * columns, 2, columns, canvas.height - 3)
            self._draw_board(self._board(space, seat, with_other), space, seat, with_other)
        text, style = self._message(now)
        canvas.center(canvas.height - 1, fit(text, canvas.width), style)
        return card_away_from(canvas.region(0, 2, canvas.width, canvas.height - 3), 0)

    def _draw_names(self, row: Canvas, seat: int, with_other: bool) -> None:
        names = {seat: self.name(seat)}
        if with_other:
            names[1 - seat] = f" {_('vs')} {self.name(1 - seat)}"
        x = (row.width - sum(map(width, names.values()))) // 2
        for each, name in names.items():
            x = row.put(x, 0, name, SEAT_STYLES[each])

    def _board(self, space: Canvas, seat: int, with_other: bool) -> Board:
        holes = self.game.shape.pegs
        used = len(self.game.known_to(seat)) + 1
        return Board(space, holes, ROWS_IN_SIGHT, used, holes + 1 if with_other else 0)

    def _draw_board(self, board: Board, space: Canvas, seat: int, with_other: bool) -> None:
        """Draw a seat's rows, and under each the rival's, if it was won by being first."""
        game = self.game
        known = self.game.known_to(seat)
        rivals = dict(zip(game.rows[1 - seat], game.turns[1 - seat], strict=True))
        rows = iter(game.rows[seat])
        numbers = [next(rows) if each == seat else None for each, _turn in known]
        board.place(space)
        landing = self._landings[seat]
        own_row = None
        landed, shown = landing.progress(space.motion, len(game.turns[seat]), board.holes)
        board.draw_secret(game.secret if game.phase == "verdict" else None, shown)
        first = max(0, len(known) + (game.phase == "running") - board.visible)
        for slot, line in enumerate(range(first, first + board.visible)):
            y = board.y_of(slot)
            if line >= len(known):
                active = line == len(known) and game.phase == "running"
                board.draw_row(slot, game.row + 1 + line - len(known), None, active)
                if active and seat in self.seats:
                    own_row = y
            elif (row := numbers[line]) is None:
                board.draw_row(slot, 0, known[line][1])
                board.put(board.number_at, y, _("vs")[:2], inverted(SEAT_STYLES[1 - seat]))
            else:
                keys_in = landed if row == game.rows[seat][-1] else board.holes
                board.draw_row(slot, row + 1, known[line][1], landed=keys_in)
                if with_other and row in rivals and row not in game.spied[seat]:
                    answer = rivals[row].answer.pegs(board.holes, art.key_glyphs(space.look))
                    x = min(board.note_at, board.width - board.holes)
                    board.put(x, y, answer, SEAT_STYLES[1 - seat])
        if own_row is not None:
            self._draw_own_row(board, own_row, seat)

    def how_heat_was_won(self) -> str:
        if not self.game.cracked:
            return _("the rows ran out")
        if len(self.game.cracked) > len(self.game.heat_winners):
            return _("quicker on row {number}", number=self.game.row)
        return _("cracked on row {number}", number=self.game.row)

    def _draw_own_row(self, board: Board, y: int, seat: int) -> None:
        if seat in self.game.submitted:
            code = self.game.submitted[seat][1]
            art.draw_code(board.canvas, board.pegs_at, y, code, board.size)
        else:
            self._editor.draw(board, y)

    def _seat_status(self, seat: int) -> str:
        if self.game.phase != "running":
            return ""
        return _("row is in") if seat in self.game.submitted else _("thinking")

    def _clock(self, now: int) -> list[Line]:
        if self.game.phase != "running":
            return []
        left = max(0, seconds_until(self.game.row_began + ROW_MS, now))
        style = BAD if left <= HURRY_SECONDS else STRONG
        return [Line(_("Seconds"), left, style, meter=(1000 * left, ROW_MS))]

    def _message(self, now: int) -> tuple[str, Style]:
        game = self.game
        if message := self.message(now):
            return message
        if self._complaint:
            return self._complaint, BAD
        if game.outcome or not self.seats:
            return "", PLAIN
        if self.seats[0] in game.submitted:
            return _("Waiting for the other row"), MUTED
        colors = _("Colours 1 to {last}.", last=game.shape.colors)
        news = _("Their row is in!") if game.submitted else wording.repeats(game.shape)
        return f"{colors} {news}", PLAIN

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
