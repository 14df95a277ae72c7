"""A round over a connection: what a client is sent of it, and the client's own copy."""

from collections.abc import Container

from msgspec.structs import replace

from termgames.engine.match import Match, SecretMatch
from termgames.engine.record import DEAL, LogEntry
from termgames.engine.timeline import Timeline
from termgames.rooms.shared.connection import Connection
from termgames.rooms.shared.messages import LogPiece, RoundStart, Update, checksum

LOG_PIECE = 16_384


class RoundSender:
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
        self._read = 0  # The log has been sent, or held back, up to this character.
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
            log = log[: log.rindex("\n", 0, log.rindex(DEAL)) + 1]
            dealt_at = LogEntry.from_line(final.log[len(log) :].partition("\n")[0]).ms
            state = Update(dealt_at, dealt_at, seen=(final.now, game.seen_by(self._boards)))
        elif isinstance(game, Match):
            if ping is not None or final.over:  # A step is not worth a check at every terminal.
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
        # A client that lags needs only the latest state, once it has caught up.
        lags = self.connection.has_unsent and not final.over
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
