"""A round that another process runs, as a terminal follows it by the same rules."""

from collections.abc import Mapping

from termgames.engine.match import Match, SecretMatch
from termgames.engine.playback import Playback
from termgames.engine.record import MAX_MS, LogEntry, Record, is_action
from termgames.engine.simulation import MAX_LOG, Simulation
from termgames.engine.spec import GameSpec
from termgames.engine.timeline import Timeline
from termgames.live.connection import Message
from termgames.live.feed import checksum


class LiveRound:
    """A terminal's copy of a round.

    Its methods raise BadInput, LookupError, TypeError or ValueError for what makes no sense.
    """

    def __init__(self, start: Message, games: Mapping[str, GameSpec]) -> None:
        token = str(start.get("token", ""))[:32]
        match start:
            case {
                "round": [str(game), int(rules), options, int(seed)],
                "seat": int() | None as seat,
            } if 0 <= seed < 2**53 and token.isascii():
                record = Record(game, rules, options, seed, "", 0, ())
            case _:
                raise ValueError(start)
        self.timeline = Timeline(Playback(record, games).simulation)
        self._seats = range(len(self.final.game.results()))
        if seat is not None and not (seat in self._seats and self.final.mode.seats):
            raise ValueError(seat)
        self.seat, self.token, self.is_rated = seat, token, start.get("is_rated") is True
        self.shown = self.final
        self.agrees = True  # So far, its state has been the same as the referee's.
        self._entries: list[LogEntry] = []  # These have come without a time to go to.
        self._log_size = 0

    @property
    def final(self) -> Simulation:
        return self.timeline.final

    def take(self, message: Message) -> None:
        """Take more of the log, and go to the time that comes with it."""
        entries = list(map(LogEntry.from_line, str(message["log"]).splitlines()))
        self._log_size += len(message["log"])
        if self._log_size > 2 * MAX_LOG or not all(map(self._is_sound, entries)):
            raise ValueError("log")
        self._entries += entries
        if "now" not in message:
            return
        entries, self._entries = self._entries, []
        final_now = _time(message["final"], self.final.now)
        self.timeline.follow(entries, _time(message["now"], final_now), final_now)
        self.shown, game = self.timeline.shown, self.final.game
        if "seen" in message and isinstance(game, SecretMatch):
            self.shown = _seen(self.final, _time(message["at"], final_now), message["seen"])
        elif isinstance(game, Match) and message["check"] != checksum(game):
            self.agrees = False

    def _is_sound(self, entry: LogEntry) -> bool:
        is_in_time = self.final.now <= entry.ms <= MAX_MS
        return is_in_time and is_action(entry.text) and entry.seat in self._seats


def _time(ms: object, earliest: int) -> int:
    if type(ms) is not int or not earliest <= ms <= MAX_MS:
        raise ValueError(ms)
    return ms


def _seen(at_the_deal: Simulation, now: int, seen: object) -> Simulation:
    """A heat whose log is still secret, made from its start and what can be seen of it now."""
    shown = at_the_deal.copy()
    assert isinstance(shown.game, SecretMatch)
    shown.advance(max(shown.now, min(now, shown.game.began)))
    shown.now = now
    shown.game.show(seen)
    return shown
