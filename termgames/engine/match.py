"""A match: heat after heat, until a seat has won enough of them."""

from abc import abstractmethod
from collections.abc import Callable, Container, Sequence
from typing import Literal

from termgames.engine.game import Game, Outcome, Result, Rng
from termgames.engine.options import SeatOptions
from termgames.engine.record import ADJOURN, AWAY, BACK, FORFEIT

COUNTDOWN_MS = 3000
VERDICT_MS = 2000
HEATS_PER_WIN = 5  # However many are drawn, a match has at most this many for each win needed.
Phase = Literal["ready", "countdown", "running", "verdict"]


class Match(Game):
    """The base of the rules of a match. A seat's score is the heats that it has won."""

    step_ms = 1000  # The seats move this often.
    heats_ended = 0
    falls = 0  # Each crash and each catch is a fall.
    move_count = 0  # A move is one moment at which all the seats step.
    was_adjourned = False  # An adjourned match stands as its finished heats left it.

    def __init__(self, seating: SeatOptions, rng: Rng) -> None:
        self.seats = range(seating.players + seating.rivals)
        self.names = [*seating.names, *[""] * len(self.seats)][: len(self.seats)]
        self.people = [s for s in self.seats if s < seating.players or self.names[s]]
        self.heats_to_win = seating.heats
        self.wins = [0] * len(self.seats)
        self.heat = 1
        self.heat_winners = list[int]()
        self.phase: Phase = "ready"
        self.began = 0  # The heat starts, or started, at this game time.
        self.forfeited: set[int] = set()
        self.absent: set[int] = set()  # The computer played most of the match for these seats.
        self._away_since: dict[int, int] = {}
        self._time_away = [0] * len(self.seats)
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

    @property
    def cause(self) -> str:
        if self.forfeited and max(self.wins) < self.heats_to_win:
            return "forfeit"
        return "heats"

    @property
    def position(self) -> tuple[object, ...]:
        """Where the match stands, in values that two computers can compare."""
        return self.heat, self.wins, self.phase, self.move_count

    @property
    def move_id(self) -> tuple[int, int]:
        """What tells one chance to move from the next, also for a terminal that follows."""
        return self.heat, self.move_count

    @property
    def leaders(self) -> list[int]:
        """The seats with the most heats, of those that have not forfeited."""
        return best_of([s for s in self.seats if s not in self.forfeited], self.wins.__getitem__)

    def can_move(self, seat: int) -> bool:
        return self.phase == "running"

    def act(self, action: str, now: int) -> bool:
        return self.act_for(0, action, now)

    def act_for(self, seat: int, action: str, now: int) -> bool:
        if seat in self.seats and action in (AWAY, BACK, FORFEIT, ADJOURN):
            self._obey_referee(seat, action, now)
            return True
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

    def resign(self) -> None:
        self.forfeited.add(0)
        super().resign()

    def at_stake(self) -> bool:
        return any(self.wins)

    def results(self) -> tuple[Result, ...]:
        if self.outcome is None:
            return tuple(Result(None, wins) for wins in self.wins)
        return tuple(Result(self._outcome_of(seat), self.wins[seat]) for seat in self.seats)

    def _outcome_of(self, seat: int) -> Outcome:
        if seat not in self.leaders or seat in self.absent:
            return "loss"
        return "win" if len(self.leaders) == 1 else "draw"

    def _obey_referee(self, seat: int, action: str, now: int) -> None:
        if action == AWAY:
            self._away_since.setdefault(seat, now)
        elif action == BACK:
            self._time_away[seat] += now - self._away_since.pop(seat, now)
        elif action == ADJOURN:
            self.was_adjourned = True
            self._end_match(now)
        else:
            self.forfeited.add(seat)
            if len(self.seats) - len(self.forfeited) < 2 or self.forfeited >= set(self.people):
                self._end_match(now)

    def _count_down(self, now: int) -> None:
        self.phase = "countdown"
        self.began = now + COUNTDOWN_MS
        self.wake_at = now + 1000

    def _end_heat(self, winners: list[int], now: int) -> None:
        self.phase = "verdict"
        self.heat_winners = winners
        self.wake_at = now + VERDICT_MS
        self.heats_ended += 1
        for seat in winners:
            self.wins[seat] += 1
        leader, *level_with_them = self.leaders
        self.score = self.wins[0]
        is_won = not level_with_them and self.wins[leader] >= self.heats_to_win
        if is_won or self.heat == HEATS_PER_WIN * self.heats_to_win:
            self._end_match(now)

    def _end_match(self, now: int) -> None:
        for seat in self.seats:
            if 2 * (self._time_away[seat] + now - self._away_since.get(seat, now)) > now:
                self.absent.add(seat)
        self.outcome = self._outcome_of(0)


class SecretMatch(Match):
    """A match with something to hide during a heat.

    A referee deals each heat's secret in an action, so the seed gives nothing away. Terminals
    get that action, and those after it, only once the heat has ended. Until then they are told
    what they can see.
    """

    can_rewind = False  # What was answered cannot be unseen.
    is_dealt = False

    @abstractmethod
    def new_secret(self, rng: Rng) -> str:
        """A secret, as the word that follows DEAL in the referee's action."""

    @abstractmethod
    def seen_by(self, seats: Container[int]) -> object:
        """What those seats can see of the heat, as JSON."""

    @abstractmethod
    def show(self, seen: object) -> None:
        """Take what `seen_by` gave. Raises ValueError, TypeError or BadInput for anything else."""


def best_of(seats: Sequence[int], merit: Callable[[int], int]) -> list[int]:
    best = max(map(merit, seats), default=0)
    return [seat for seat in seats if merit(seat) == best]
