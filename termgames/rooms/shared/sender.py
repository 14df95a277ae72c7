"""A round over a connection: what a client is sent of it, and the client's own copy."""

from collections.abc import Callable, Container, Mapping
from zlib import crc32

from msgspec.structs import replace

from termgames.engine.driver import Driver, Remote
from termgames.engine.match import Match, SecretMatch
from termgames.engine.playback import Playback
from termgames.engine.record import MAX_MS, LogEntry, Record, is_action
from termgames.engine.simulation import MAX_LOG, RESIGN, Simulation
from termgames.engine.spec import GameSpec
from termgames.engine.timeline import Timeline
from termgames.rooms.shared.messages import Act, LogPiece, RoundStart, Update
from termgames.rooms.shared.server import Connection

LOG_PIECE = 16_384


def checksum(match: Match) -> int:
    """A number by which a terminal and the referee can tell that they have the same match."""
    return crc32(repr(match.position).encode())


class Feed:
    """One client's stream of a round.

    A player gets the present, and a watcher only what is final. Neither gets a secret.
    """

    def __init__(
        self,
        connection: Connection,
        timeline: Timeline,
        seat: int | None = None,
        boards: Container[int] = (),
        token: str = "",
        is_rated: bool = False,
    ) -> None:
        """Send the round's start. Where boards are hidden, the client may see those given."""
        self.connection = connection
        self._timeline = timeline
        self._seat = seat
        self._boards = boards
        self._read = 0  # This much of the log has been sent, or is held back.
        self._held: list[LogEntry] = []
        self._told: Update | None = None
        final = timeline.final
        start = final.spec.name, final.rules, dict(final.options), final.seed
        connection.send(RoundStart(*start, seat, token, is_rated))

    def update(self, round_trip: int = 0, ping: int | None = None) -> None:
        """Send what is new, together with any ping."""
        timeline = self._timeline
        final = self._timeline.final
        game = self._timeline.final.game
        state = Update(final.now, final.now)
        log = final.log
        if (
            isinstance(game, SecretMatch)
            and game.is_dealt
            and game.phase != "verdict"
            and not final.over
        ):
            log = log[: log.rindex("\n", 0, log.rindex(game.DEAL)) + 1]
            dealt_at = LogEntry.from_line(final.log[len(log) :].partition("\n")[0]).ms
            state = Update(dealt_at, dealt_at, seen=(final.now, game.seen_by(self._boards)))
        elif isinstance(game, Match):
            state.checksum = checksum(game)
            if self._seat is not None and game.can_rewind:
                log = timeline.feed
                state.now = timeline.now
        news = log[self._read :]
        self._read = len(log)
        if (round_trip and news) or self._held:
            news = self._released(news, round_trip)
        while len(news) > LOG_PIECE:
            piece_end = news.rindex("\n", 0, LOG_PIECE) + 1
            self.connection.send(LogPiece(news[:piece_end]))
            news = news[piece_end:]
        lags = self.connection.has_unsent and not final.over  # It needs only the latest, later.
        if news or ping is not None or (state != self._told and not lags):
            self.connection.send(replace(state, log=news, ping=ping))
            self._told = state

    def _released(self, news: str, round_trip: int) -> str:
        """The actions to send now.

        A far player's keys count from the past, so the others learn of them late. To make that
        even, the far player learns of the other people's keys just as late.
        """
        timeline = self._timeline
        game = self._timeline.final.game
        assert isinstance(game, Match)
        entries = [*self._held, *map(LogEntry.from_line, news.splitlines())]
        horizon = max(timeline.final.now, timeline.now - round_trip)
        # Actions of the same moment go together, so that they keep their order.
        moments = {
            each.ms
            for each in entries
            if each.ms <= horizon or each.seat == self._seat or each.seat in timeline.rivals
        }
        self._held = [each for each in entries if each.ms not in moments]
        return "".join(each.line for each in entries if each.ms in moments)


class LiveRound(Driver):
    """A terminal's copy of a round. Its own seat's actions go by way of the referee.

    It raises BadInput or ValueError for a message that makes no sense.
    """

    def __init__(
        self, start: RoundStart, games: Mapping[str, GameSpec], send: Callable[[Act], None]
    ) -> None:
        record = Record(start.game, start.rules, start.options, start.seed, "", 0, ())
        simulation = Playback(record, games).simulation
        super().__init__(simulation, [Remote() for _seat in simulation.game.results()])
        if start.seat is not None and not (start.seat < len(self.seats) and simulation.mode.seats):
            raise ValueError("seat")
        self.seat = start.seat
        self.token = start.token
        self.is_rated = start.is_rated
        self.agrees = True  # So far, its state has been the same as the referee's.
        self._send = send
        self._seen: Simulation | None = None
        self._entries: list[LogEntry] = []  # These have come without a time to go to.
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
        self._entries += entries
        if isinstance(message, LogPiece):
            return
        if not self.final.now <= message.final <= message.now:
            raise ValueError("time")
        self.timeline.follow(self._entries, message.now, message.final)
        self._entries = []
        self._seen = None
        if message.seen:
            self._seen = _seen(self.final, *message.seen)
        elif isinstance(self.final.game, Match) and message.checksum != checksum(self.final.game):
            self.agrees = False

    def _is_sound(self, entry: LogEntry) -> bool:
        is_in_time = self.final.now <= entry.ms <= MAX_MS
        return is_in_time and is_action(entry.text) and 0 <= entry.seat < len(self.seats)


def _seen(at_the_deal: Simulation, now: int, seen: object) -> Simulation:
    """A heat whose log is still secret, made from its start and what can be seen of it now."""
    shown = at_the_deal.copy()
    if not isinstance(shown.game, SecretMatch) or now < shown.now:
        raise ValueError("seen")
    shown.advance(max(shown.now, min(now, shown.game.began)))
    shown.now = now
    shown.game.show(seen)
    return shown
