"""The one object that runs a round, wherever it is played.

A driver owns the round's simulation, its clock and its seats. Nothing else changes them. A screen,
the line mode, a replay, a bot, the arena and a room differ only in the seats that they give it, and
in which of four clocks they use:

- `elapse` lets real time pass, while people `act`;
- `run` holds time still while bots think;
- `play_to` goes to a moment of a recording;
- `follow` keeps up with a driver in another process.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from termgames.engine.adapter import BotAdapter
from termgames.engine.game import Game
from termgames.engine.record import (
    ADJOURN,
    AWAY,
    BACK,
    DEAL,
    FAULT,
    FAULTS,
    FORFEIT,
    MAX_MS,
    LogEntry,
)
from termgames.engine.simulation import RESIGN, Simulation
from termgames.engine.timeline import Timeline

CHECKPOINT_MS = 1500


class Seat:
    """Where one player's actions come from. A plain seat is given them through `Driver.act`."""

    reach = 0  # How many milliseconds back its keys may count from.
    forfeits = True  # If it gives up a match, the others play on.

    def sit(self, driver: Driver, number: int) -> None:
        self.driver = driver
        self.number = number

    def think(self) -> None:
        """Decide on an action, while time stands still."""

    def move(self) -> None:
        """Take the action that has been decided on."""


class Keyboard(Seat):
    """A person at this terminal. If they give up, nobody is left to play for: the round ends."""

    forfeits = False


class Computer(Seat):
    """The mode's own rival. The simulation asks it after every timer, so it has no turn here."""

    def __init__(self, skill: str = "") -> None:
        self._skill = skill

    def sit(self, driver: Driver, number: int) -> None:
        driver.shown.seat_rival(number, self._skill)


class Recording(Seat):
    """The actions of a record. It fills every seat of its round."""

    def __init__(self, actions: Sequence[LogEntry], played: int = 0) -> None:
        self.actions = actions
        self.played = played
        self.refused: int | None = None  # The rules first refused the action at this index.


class Driver:
    def __init__(
        self,
        simulation: Simulation,
        seats: Sequence[Seat],
        keep: Callable[[bool], object] = lambda waits: None,
    ) -> None:
        """The computer gets the seats after those that are given.

        `keep` stores the round, and is told whether there is time to wait for that.
        """
        self.final = simulation
        self.timeline = Timeline(simulation)
        self._keep = keep
        free = len(simulation.game.results()) - len(seats)
        self.seats = [*seats, *(Computer() for _seat in range(free))]
        self.given_up: dict[int, str] = {}  # Each seat that has given up maps to the cause.
        self._saved = self._progress
        for number, seat in enumerate(self.seats):
            self.seat_with(number, seat)

    def seat_with(self, number: int, seat: Seat) -> None:
        self.seats[number] = seat
        seat.sit(self, number)

    @property
    def shown(self) -> Simulation:
        """The round as its players see it now. It may be a little ahead of `final`."""
        return self.timeline.shown

    def elapse(self, ms: int) -> None:
        timeline = self.timeline
        seats = enumerate(self.seats)
        timeline.reach = max([0, *(seat.reach for n, seat in seats if n not in timeline.rivals)])
        timeline.elapse(ms)
        self._checkpoint()

    def act(self, action: str, seat: int = 0, at: int | None = None) -> bool:
        """Take a seat's action, as of a game time. Returns whether that has changed the past."""
        if action == RESIGN:
            self.give_up(seat, "resigned")
            return False
        has_rewound = self.timeline.act(action, seat, at)
        self._checkpoint()
        return has_rewound

    def offer(self, action: str, seat: int, at: int) -> bool:
        """Take a bot's action, which it chose at that game time. Returns whether the rules did."""
        if action == RESIGN:
            self.give_up(seat, "resigned")
        return action == RESIGN or self.final.act(action, seat)

    def give_up(self, seat: int, cause: str) -> None:
        """End a seat's part. A keyboard ends the round, and any other seat forfeits its match."""
        if self.final.over or seat in self.given_up:
            return
        self.given_up[seat] = cause
        if cause in FAULTS:
            self.timeline.act(FAULT + cause, seat)
        elif self.final.mode.seats and self.seats[seat].forfeits:
            self.timeline.act(FORFEIT, seat)
        else:
            self.timeline.settle()
            self.timeline.act(RESIGN)
        self._checkpoint()

    def stand_in(self, seat: int) -> None:
        """Have the computer play for a seat's person, until `give_back`."""
        self.timeline.act(AWAY, seat)
        self.timeline.shown.seat_rival(seat)

    def give_back(self, seat: int) -> None:
        self.timeline.act(BACK, seat)
        del self.timeline.rivals[seat]

    def deal(self, secret: str) -> None:
        """Give a heat of a `SecretMatch` its secret."""
        self.timeline.act(f"{DEAL} {secret}")

    def adjourn(self) -> None:
        """End a match early. Its finished heats decide it."""
        self.timeline.act(ADJOURN)

    def adjourned_copy(self, forfeiting: int | None = None) -> Simulation:
        """The match as it would stand if it ended now, perhaps after one seat's forfeit."""
        ended = self.final.copy()
        if forfeiting is not None:
            ended.act(FORFEIT, forfeiting)
        ended.act(ADJOURN)
        return ended

    def follow(self, entries: Sequence[LogEntry], now: int, final_now: int) -> None:
        """Take more of the log of a round that another driver runs, and go to its times."""
        self.timeline.follow(entries, now, final_now)

    def settle(self) -> None:
        """Make final all that is shown."""
        self.timeline.settle()

    def note_assistance(self) -> None:
        """Mark the round as one in which the player has been shown more than the board."""
        self.final.game.assisted = True

    def cause(self, seat: int) -> str:
        """What has ended the round for a seat, as one of the fixed words in docs/bots.md."""
        if seat in self.given_up or self.final.now == MAX_MS:
            return self.given_up.get(seat, "limit")
        return "resigned" if self.final.resigned else self.final.game.cause

    def run(self) -> None:
        """Play to the end, from each moment at which a bot can move to the next."""

        final = self.final
        pace = adapter_for(final, 0)
        pace.begin(final)
        while not final.over:
            self.take_turn()
            if not final.over:
                pace.advance(final)
                final.elapse(0)  # A round that has grown too long ends here.

    def take_turn(self) -> None:
        """Ask every seat before any moves, so that none has seen another's action."""
        for seat in self.seats:
            seat.think()
        for seat in self.seats:
            seat.move()

    def play_to(self, ms: int) -> None:
        final = self.final
        recording = self.seats[0]
        assert isinstance(recording, Recording)
        actions = recording.actions
        while recording.played < len(actions) and actions[recording.played].ms <= ms:
            action = actions[recording.played]
            final.advance(action.ms)
            if final.over:
                break
            if not final.apply(action.text, action.seat) and recording.refused is None:
                recording.refused = recording.played
            recording.played += 1
        final.advance(ms)

    def save(self) -> None:
        """Make final all that is shown, and save it, as for a pause."""
        self.timeline.settle()
        self._save(waits=True)

    @property
    def _progress(self) -> tuple[int, int, bool]:
        return self.final.now, len(self.final.log), self.final.over

    def _checkpoint(self) -> None:
        """Save if it is due: at once for a game that waits, and now and then for one that runs."""
        final = self.final
        saved_at, saved_log, _was_over = self._saved
        if final.wake_at is None:
            if final.over or len(final.log) != saved_log:
                self._save(waits=True)
        elif final.now - saved_at >= CHECKPOINT_MS or (final.log and not saved_log):
            self._save(waits=False)

    def _save(self, waits: bool) -> None:
        if self._saved != self._progress:
            self._saved = self._progress
            self._keep(waits)


def adapter_for(simulation: Simulation, seat: int) -> BotAdapter[Game]:
    """What a bot sees of a round. Raises BadInput in a mode that no bot can play."""
    return (simulation.mode.code.bot or BotAdapter)(simulation.game, seat)
