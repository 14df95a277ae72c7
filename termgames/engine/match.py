"""A match: heat after heat, until a seat has won three."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import Literal

from termgames.engine.game import Game, Outcome, Result
from termgames.engine.rng import Rng
from termgames.engine.seating import SeatOptions

HEATS_TO_WIN, MOST_HEATS = 3, 15
COUNTDOWN_MS, VERDICT_MS = 3000, 2000
Phase = Literal["ready", "countdown", "running", "verdict"]


class Match(Game):
    """The base of the rules of a match. A seat's score is the heats that it has won."""

    step_ms = 1000  # The seats move this often.
    heats_ended = 0
    falls = 0  # This counts the crashes and the catches.
    move_count = 0  # This counts the moments at which the seats move.

    def __init__(self, seating: SeatOptions, rng: Rng) -> None:
        self.seats = range(seating.players + seating.rivals)
        self.names = [*seating.names, *[""] * len(self.seats)][: len(self.seats)]
        self.people = [s for s in self.seats if s < seating.players or self.names[s]]
        self.wins, self.heat, self.heat_winners = [0] * len(self.seats), 1, list[int]()
        self.phase: Phase = "ready"
        self.began = 0  # This is when the heat starts, or started.
        self._rng = rng
        self._lay_out()

    @abstractmethod
    def _lay_out(self) -> None:
        """Set up the next heat."""

    @abstractmethod
    def _act(self, seat: int, action: str, now: int) -> bool:
        """Take a seat's action during a heat or its countdown."""

    @abstractmethod
    def _run(self, now: int) -> None:
        """Run a heat's timer, which sets the next one or ends the heat.

        The first is at its start.
        """

    @property
    def fate(self) -> object:
        return self.outcome, self.heats_ended, self.falls

    def can_move(self, seat: int) -> bool:
        return self.phase == "running"

    def act(self, action: str, now: int) -> bool:
        return self.act_for(0, action, now)

    def act_for(self, seat: int, action: str, now: int) -> bool:
        if seat not in self.seats or self.phase == "verdict":
            return False
        if self.phase != "ready":
            return self._act(seat, action, now)
        if action == "start":
            self._count_down(now)
        return action == "start"

    def wake(self, now: int) -> None:
        if self.phase == "verdict":
            self.heat += 1
            self._lay_out()
            self._count_down(now)
        elif now < self.began:
            self.wake_at = now + 1000
        else:
            self.phase = "running"
            self._run(now)

    def at_stake(self) -> bool:
        return any(self.wins)

    def results(self) -> tuple[Result, ...]:
        if self.outcome is None:
            return tuple(Result(None, wins) for wins in self.wins)
        # The first seat may have resigned while it led.
        in_the_running = self.seats[1:] if self.outcome == "loss" else self.seats
        leaders = best_of(in_the_running, self.wins.__getitem__)
        top: Outcome = "win" if len(leaders) == 1 else "draw"
        return tuple(Result(top if s in leaders else "loss", self.wins[s]) for s in self.seats)

    def _count_down(self, now: int) -> None:
        self.phase, self.began, self.wake_at = "countdown", now + COUNTDOWN_MS, now + 1000

    def _end_heat(self, winners: list[int], now: int) -> None:
        if self.is_guess:
            return
        self.phase, self.heat_winners, self.wake_at = "verdict", winners, now + VERDICT_MS
        self.heats_ended += 1
        for seat in winners:
            self.wins[seat] += 1
        self.score, leaders = self.wins[0], best_of(self.seats, self.wins.__getitem__)
        if (len(leaders) == 1 and max(self.wins) >= HEATS_TO_WIN) or self.heat == MOST_HEATS:
            self.outcome = "loss" if 0 not in leaders else "win" if len(leaders) == 1 else "draw"


def best_of(seats: Sequence[int], merit: Callable[[int], int]) -> list[int]:
    best = max(map(merit, seats), default=0)
    return [seat for seat in seats if merit(seat) == best]
