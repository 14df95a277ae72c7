"""A terminal's copy of a round that runs elsewhere."""

from collections.abc import Callable, Mapping

from termgames.engine.driver import Driver, Seat
from termgames.engine.match import Match, SecretMatch
from termgames.engine.playback import Playback
from termgames.engine.record import MAX_MS, LogEntry, Record, is_action
from termgames.engine.simulation import MAX_LOG, RESIGN, Simulation
from termgames.engine.spec import GameSpec
from termgames.rooms.shared.messages import Act, LogPiece, RoundStart, Update, checksum


class ClientRound(Driver):
    """A terminal's copy of a round. Its own seat's actions go by way of the referee.

    It raises BadInput or ValueError for a message that makes no sense.
    """

    def __init__(
        self, start: RoundStart, games: Mapping[str, GameSpec], send: Callable[[Act], None]
    ) -> None:
        record = Record(start.game, start.rules, start.options, start.seed, "", 0, ())
        simulation = Playback(record, games).simulation
        super().__init__(simulation, [Seat() for _seat in simulation.game.results()])
        if start.seat is not None and not (start.seat < len(self.seats) and simulation.mode.seats):
            raise ValueError("seat")
        self.seat = start.seat
        self.token = start.token
        self.is_rated = start.is_rated
        self.agrees = True  # So far, its state has been the same as the referee's.
        self._send = send
        self._seen: Simulation | None = None
        self._entries_awaiting_a_time: list[LogEntry] = []
        self._log_size = 0

    @property
    def shown(self) -> Simulation:
        return self._seen or self.timeline.shown

    def act(self, action: str, seat: int = 0, at: int | None = None) -> bool:
        if action == RESIGN:
            self.give_up(seat, "resigned")
        else:
            self._send(Act(action, at))
        return False

    def offer(self, action: str, seat: int, at: int) -> bool:
        self.act(action, seat, at)
        return action == RESIGN or self.shown.forecast().apply(action, seat)

    def give_up(self, seat: int, cause: str) -> None:
        self.given_up.setdefault(seat, cause)
        self._send(Act(RESIGN))

    def take(self, message: LogPiece | Update) -> None:
        """Take more of the log, and go to the time that comes with it."""
        entries = list(map(LogEntry.from_line, message.log.splitlines()))
        self._log_size += len(message.log)
        if self._log_size > 2 * MAX_LOG or not all(map(self._is_sound, entries)):
            raise ValueError("log")
        self._entries_awaiting_a_time += entries
        if isinstance(message, LogPiece):
            return
        if not self.final.now <= message.final <= message.now:
            raise ValueError("time")
        self.follow(self._entries_awaiting_a_time, message.now, message.final)
        self._entries_awaiting_a_time = []
        self._seen = None
        if message.seen:
            self._seen = _seen(self.final, *message.seen)
        elif message.checksum is not None and isinstance(self.final.game, Match):
            self.agrees &= message.checksum == checksum(self.final.game)

    def _is_sound(self, entry: LogEntry) -> bool:
        is_in_time = self.final.now <= entry.ms <= MAX_MS
        return is_in_time and is_action(entry.text) and 0 <= entry.seat < len(self.seats)


def _seen(at_the_deal: Simulation, now: int, seen: object) -> Simulation:
    """A heat whose log is still secret, made from its start and what can be seen of it now."""
    picture = at_the_deal.copy()
    if not isinstance(picture.game, SecretMatch) or now < picture.now:
        raise ValueError("seen")
    countdown_so_far = min(now, picture.game.began)
    picture.advance(max(picture.now, countdown_so_far))
    picture.now = now
    picture.game.show(seen)
    return picture
