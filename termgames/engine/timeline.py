"""Late turns: a key counts from the frame that the player was looking at.

Over a slow link a key arrives after the round has moved on. So the round is kept twice. The
final copy runs a little in the past, where no key can reach any more. The copy that is shown runs
in the present, and is made again from the final one whenever a key arrives late.
"""

from bisect import insort
from collections.abc import Iterable, Sequence
from operator import attrgetter

from termgames.engine.record import LogEntry
from termgames.engine.simulation import MAX_CATCH_UP_MS, Simulation

MAX_REACH_MS = 300  # No key counts from further back than this.
JITTER_MS = 40  # A key may be this much later than the slowest of the latest round trips.
# A seat pays for each millisecond that it goes back. It earns one for each that passes.
MAX_BUDGET_MS = 3000


def reach_for(slowest_round_trip: int) -> int:
    """How far back keys may have to go, on a link with that round trip."""
    if slowest_round_trip <= 0:
        return 0
    return min(MAX_REACH_MS, slowest_round_trip + JITTER_MS)


class Timeline:
    """A round that can take actions in its recent past. With no `reach`, it is one simulation.

    What is saved, scored and shown to watchers comes from `final`. Players see `shown`, which
    stops short of any death or result that a late key could still undo.
    """

    def __init__(self, simulation: Simulation) -> None:
        self.final = self.shown = simulation
        self.now = simulation.now
        self.reach = 0  # `final` stays this many milliseconds behind.
        # Another timeline can `follow` the actions, in the order in which they came.
        self.feed = ""
        self.rivals = simulation.rivals
        self._pending: list[LogEntry] = []  # Actions wait here, in time order, to go into `final`.
        self._stopped_at: int | None = None  # `shown` stops short of what happens at this time.
        self._changed_at = simulation.now
        self._last_acted_at: dict[int, int] = {}
        self._debts: dict[int, int] = {}  # Each seat's budget is full again at this time.

    @property
    def wake_at(self) -> int | None:
        """The game time at which there is next something new to show."""
        if self.shown is self.final:
            return self.final.wake_at
        if self._stopped_at is None and self.shown.wake_at is not None:
            return self.shown.wake_at
        return max(self.now + 1, (self._stopped_at or self._changed_at) + self.reach)

    def elapse(self, ms: int) -> None:
        """Let real time pass."""
        final = self.final
        if self.shown is final and not (self.reach and final.wake_at and final.game.can_rewind):
            logged = len(final.log)
            final.elapse(ms)
            self.feed = self.feed + final.log[logged:]
            self.now = final.now
            return
        due = self.wake_at or self.now
        now = min(self.now + ms, due + MAX_CATCH_UP_MS)
        if now >= due and self.shown.wake_at is not None:
            self._changed_at = now
        is_idle = self.shown.wake_at is None and now >= self._changed_at + self.reach
        self.follow((), now, now if is_idle else now - self.reach)
        final.elapse(0)  # A round that has grown too long ends here.

    def act(self, action: str, seat: int = 0, at: int | None = None) -> bool:
        """Take an action as of a game time, or as near to it as the reach and the budget allow.

        Returns whether the present has changed by more than the action itself.
        """
        if self.shown is self.final:
            self.now = self.final.now
            if self.final.act(action, seat):
                self.feed += LogEntry(self.now, action, seat).line
            return False
        debt = max(self.now, self._debts.get(seat, 0))
        affordable = debt - MAX_BUDGET_MS
        earliest = max(self.final.now, self._last_acted_at.get(seat, 0), affordable)
        at = self.now if at is None else min(self.now, max(earliest, at))
        entry = LogEntry(at, action, seat)
        before = self.shown
        insort(self._pending, entry, key=attrgetter("ms"))
        taken = self._show_afresh()
        if not any(each is entry for each in taken) and self._stopped_at is None:
            self._pending = [each for each in self._pending if each is not entry]
            return False
        self.feed += entry.line
        self._last_acted_at[seat] = at
        self._debts[seat] = debt + self.now - at
        self._changed_at = self.now
        return at < self.now or before.now < self.now

    def follow(self, entries: Sequence[LogEntry], now: int, final_now: int) -> None:
        """Take more of another timeline's feed, and go to its times."""
        final = self.final
        fate = self.final.game.fate
        for entry in entries:
            insort(self._pending, entry, key=attrgetter("ms"))
        final.rivals = {}
        while self._pending and self._pending[0].ms <= final_now:
            entry = self._pending.pop(0)
            final.advance(entry.ms)
            final.act(entry.text, entry.seat)
        final.advance(max(final.now, final_now))
        before = self.now
        self.now = now
        if final.over or (final.now >= now and not self._pending):
            self._show(final)
        elif self.shown is final or entries or final.game.fate != fate:
            self._show_afresh(until=before if self.rivals else now)
            self._run_shown()
        else:
            self._run_shown()

    def settle(self) -> None:
        """Make all that is shown final, and forget what is not, as for a pause."""
        if self.shown is not self.final:
            now = self.shown.now
            self._pending = [entry for entry in self._pending if entry.ms <= now]
            self.follow((), now, now)

    def _run_shown(self) -> None:
        """Bring `shown` to the present. The computer's players act as it goes."""
        shown = self.shown
        if self._stopped_at is not None:
            return
        fate = shown.game.fate
        logged = len(shown.log)
        shown.advance(self.now)
        chosen = shown.log[logged:]
        self.feed += chosen
        self._pending += map(LogEntry.from_line, chosen.splitlines())
        if shown.game.fate != fate:
            self._show_afresh()

    def _show_afresh(self, until: int | None = None) -> list[LogEntry]:
        """Make `shown` again from `final`. Returns the pending actions that the rules took."""
        until = self.now if until is None else max(self.final.now, until)
        shown, taken, stopped_at = _guess(self.final, self._pending, until)
        if stopped_at is not None:
            shown, _taken, _stopped = _guess(self.final, self._pending, stopped_at - 1)
        self._show(shown, stopped_at)
        return taken

    def _show(self, shown: Simulation, stopped_at: int | None = None) -> None:
        self.shown = shown
        self._stopped_at = stopped_at
        shown.rivals = self.rivals
        for rival in self.rivals.values():
            rival.game = shown.game


def _guess(
    final: Simulation, pending: Iterable[LogEntry], until: int
) -> tuple[Simulation, list[LogEntry], int | None]:
    """Run a copy on. Returns it, the actions taken, and the time of a change of fate, if any."""
    guess = final.forecast()
    taken = []
    fate = final.game.fate
    for entry in *(each for each in pending if each.ms <= until), None:
        stop = max(final.now, entry.ms if entry else until)
        while (due := guess.wake_at) is not None and due <= stop and guess.game.fate == fate:
            guess.advance(due)
        if guess.game.fate == fate:
            guess.advance(stop)
            if entry and guess.apply(entry.text, entry.seat):
                taken.append(entry)
        if guess.game.fate != fate:
            return guess, taken, guess.now
    return guess, taken, None
