"""A match of two on one secret, and the computer as a rival. Rows are answered together."""

from collections.abc import Container
from typing import Annotated

from msgspec import Meta, convert

from termgames.engine.adapter import MatchAdapter, State
from termgames.engine.game import Rival, Rng
from termgames.engine.match import SecretMatch, best_of
from termgames.engine.record import DEAL, MAX_MS
from termgames.engine.work import Task, Work
from termgames.errors import BadInput
from termgames.games.mastermind.bots import board_state, guess_refusal
from termgames.games.mastermind.codes import Code, Turn, answer, shape_of, spell
from termgames.games.mastermind.options import DuelOptions
from termgames.games.mastermind.solver import Solver

# A match of two, on one secret. Rows are answered together, when both are in or time is up.
ROW_MS = 45_000
MOST_ROWS = 10
_Seat = Annotated[int, Meta(ge=0, le=1)]
_Count = Annotated[int, Meta(ge=0, lt=MOST_ROWS)]
_Turn = tuple[_Seat, _Count, str, _Count, _Count, bool]
# A seat sees the row and when it began, the turns so far, and the rows that have been sent.
_Seen = tuple[
    _Count,
    Annotated[int, Meta(ge=0, lt=MAX_MS)],
    Annotated[list[_Turn], Meta(max_length=2 * MOST_ROWS)],
    list[tuple[_Seat, str]],
]


class Duel(SecretMatch):
    """Whoever sends a row first gets to see the rival's, so speed is set against thought."""

    shows_rivals_row = True
    # Each seat has the time at which it sent its row, and the row.
    submitted: dict[int, tuple[int, Code]]

    def __init__(self, options: DuelOptions, rng: Rng) -> None:
        self.shape = shape_of(options)
        super().__init__(options, rng)

    @property
    def move_id(self) -> tuple[int, int]:
        return self.heat, self.row

    def can_move(self, seat: int) -> bool:
        return super().can_move(seat) and seat not in self.submitted

    def known_to(self, seat: int) -> list[tuple[int, Turn]]:
        """The rows that a seat can see, in order, each with the seat that guessed it."""
        known = [
            (row, each != seat, each, turn)
            for each in self.seats
            for row, turn in zip(self.rows[each], self.turns[each], strict=True)
            if each == seat or row in self.spied[seat]
        ]
        return [(each, turn) for _row, _is_rivals, each, turn in sorted(known)]

    def new_secret(self, rng: Rng) -> str:
        return spell(self.shape.draw_secret(rng))

    def seen_by(self, seats: Container[int]) -> object:
        def guess(seat: int, row: int, code: Code) -> str:
            is_seen = seat in seats or (1 - seat in seats and row in self.spied[1 - seat])
            return spell(code) if is_seen else ""

        turns = [
            [seat, row, guess(seat, row, turn.guess), *turn.answer, row in self.spied[1 - seat]]
            for seat in self.seats
            for row, turn in zip(self.rows[seat], self.turns[seat], strict=True)
        ]
        sent = [[seat, guess(seat, self.row, code)] for seat, (_at, code) in self.submitted.items()]
        return [self.row, self.row_began, turns, sent]

    def show(self, seen: object) -> None:
        def code(text: str) -> Code:
            return self.shape.parse(text) if text else ()

        self.row, self.row_began, turns, sent = convert(seen, _Seen)
        for seat, row, guess, black, white, is_spied in turns:
            self.turns[seat].append(Turn(code(guess), self.shape.parse_answer(f"{black} {white}")))
            self.rows[seat].append(row)
            if is_spied:
                self.spied[1 - seat].add(row)
        self.submitted = {seat: (0, code(guess)) for seat, guess in sent}

    def _lay_out(self) -> None:
        self.secret = self.shape.draw_secret(self._rng)
        self.turns: list[list[Turn]] = [[] for _seat in self.seats]
        self.rows: list[list[int]] = [[] for _seat in self.seats]  # A missed row has no turn.
        # A seat sees these rows of its rival's.
        self.spied: list[set[int]] = [set() for _seat in self.seats]
        self.is_dealt = False
        self.submitted = {}
        self.row = 0
        self.row_began = 0

    def _act(self, seat: int, action: str, now: int) -> bool:
        verb, _space, code = action.partition(" ")
        try:
            if verb == DEAL and self.phase == "countdown":
                self.secret = self.shape.parse(code)
                self.is_dealt = True
                return True
            if verb != "guess" or not self.can_move(seat):
                return False
            self.submitted[seat] = now, self.shape.parse(code)
        except BadInput:
            return False
        if len(self.submitted) == len(self.seats):
            self._answer_rows(now)
        return True

    def _run(self, now: int) -> None:
        self.move_count = self.move_count + 1
        self.wake_at = now + 1000
        if now == self.began:
            self.row_began = now
        elif now >= self.row_began + ROW_MS:
            self._answer_rows(now)

    def _answer_rows(self, now: int) -> None:
        rows = self.submitted
        self.submitted = {}
        for seat, (_when, guess) in rows.items():
            self.turns[seat].append(Turn(guess, answer(self.secret, guess)))
            self.rows[seat].append(self.row)
        quickest = best_of(list(rows), lambda seat: -rows[seat][0])
        if self.shows_rivals_row:
            for seat in quickest:
                self.spied[seat].add(self.row)
        self.cracked = [
            seat for seat in self.seats if seat in rows and rows[seat][1] == self.secret
        ]
        self.row += 1
        self.move_count += 1
        self.row_began = now
        self.wake_at = now + 1000
        if self.cracked or self.row == MOST_ROWS:
            self._end_heat(best_of(self.cracked, lambda seat: -rows[seat][0]), now)


class DuelV1(Duel):
    """The first version of the rules, in which nobody sees the rival's guesses."""

    shows_rivals_row = False


# The computer, in a duel. It sees the rows that a person in its seat would.
# Each skill has the answers that it remembers, and the least and most seconds that it thinks.
# The times overlap, since a rival that always sent its row first could hardly be beaten.
PROFILES = {"easy": (3, 12, 22), "normal": (5, 10, 18), "hard": (99, 7, 16)}


class DuelRival(Rival[Duel]):
    def __init__(self, game: Duel, seat: int, skill: str, rng: Rng) -> None:
        super().__init__(game, seat, skill, rng)
        self._solver = Solver(game.shape)
        self._row_began = -1
        self._ready_at = 0

    def choose(self, now: int) -> str | None:
        game = self.game
        _memory, quickest, slowest = PROFILES[self.skill]
        if not game.can_move(self.seat):
            return None
        if self._row_began != game.row_began:
            self._row_began = game.row_began
            self._ready_at = now + 1000 * self.rng.between(quickest, slowest)
            self._guess = Task(self._thinking([turn for _seat, turn in game.known_to(self.seat)]))
        guess = self._guess.poll()
        # Once the other row is in, it has lost the race for this one, and keeps nobody waiting.
        if guess is None or (now < self._ready_at and not game.submitted):
            return None
        return f"guess {spell(guess)}"

    def _thinking(self, turns: list[Turn]) -> Work[Code]:
        memory = PROFILES[self.skill][0]
        fitting = yield from self._solver.narrowing(turns[-memory:])
        guess = fitting[self.rng.below(len(fitting))]
        if self.skill == "hard" and turns:
            guess = (yield from self._solver.choosing(fitting, ())).guess
        return guess


class DuelAdapter(MatchAdapter[Duel]):
    def state(self) -> State:
        game = self.game
        spied = [turn for seat, turn in game.known_to(self.seat) if seat != self.seat]
        others = {
            "others": [[turn.answer for turn in game.turns[1 - self.seat]]],
            "seen": [[spell(guess), *answer] for guess, answer in spied],
        }
        return (
            board_state(game.shape, game.turns[self.seat], MOST_ROWS - game.row)
            | others
            | super().state()
        )

    def actions(self) -> list[str]:
        return ["guess CODE"]

    def refusal(self, action: str) -> str | None:
        return guess_refusal(action, self.game.shape)
