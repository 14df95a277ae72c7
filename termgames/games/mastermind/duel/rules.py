"""A match of two, on one secret. Rows are answered together, when both are in or time is up."""

from termgames.engine.match import Match, best_of
from termgames.engine.rng import Rng
from termgames.errors import BadInput
from termgames.games.mastermind.codes import Code, Turn, answer, shape_of
from termgames.games.mastermind.options import MastermindOptions

ROW_MS, MOST_ROWS = 45_000, 10


class Duel(Match):
    can_rewind = False  # A row that was answered cannot be unseen.

    def __init__(self, options: MastermindOptions, rng: Rng) -> None:
        self.shape = shape_of(options)
        super().__init__(options, rng)

    def can_move(self, seat: int) -> bool:
        return super().can_move(seat) and seat not in self.submitted

    def _lay_out(self) -> None:
        self.secret = self.shape.draw_secret(self._rng)
        self.turns: list[list[Turn]] = [[] for _seat in self.seats]
        # This holds when each seat sent its row, and the row.
        self.submitted: dict[int, tuple[int, Code]] = {}
        self.row = self.row_began = 0

    def _act(self, seat: int, action: str, now: int) -> bool:
        verb, _space, code = action.partition(" ")
        if verb != "guess" or not self.can_move(seat):
            return False
        try:
            self.submitted[seat] = now, self.shape.parse(code)
        except BadInput:
            return False
        if len(self.submitted) == len(self.seats):
            self._answer_rows(now)
        return True

    def _run(self, now: int) -> None:
        self.move_count, self.wake_at = self.move_count + 1, now + 1000
        if now == self.began:
            self.row_began = now
        elif now >= self.row_began + ROW_MS:
            self._answer_rows(now)

    def _answer_rows(self, now: int) -> None:
        rows, self.submitted = self.submitted, {}
        for seat, (_when, guess) in rows.items():
            self.turns[seat].append(Turn(guess, answer(self.secret, guess)))
        self.row += 1
        self.move_count += 1
        self.row_began, self.wake_at = now, now + 1000
        cracked = [seat for seat in self.seats if seat in rows and rows[seat][1] == self.secret]
        if cracked or self.row == MOST_ROWS:
            self._end_heat(best_of(cracked, lambda seat: -rows[seat][0]), now)
