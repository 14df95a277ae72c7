"""The client of a live round, which runs the same rules on the log that it is sent."""

import time
from collections.abc import Mapping
from typing import Any

from termgames.engine.playback import Playback
from termgames.engine.record import LogEntry, Record
from termgames.engine.simulation import Simulation
from termgames.engine.spec import GameSpec
from termgames.engine.timeline import Timeline
from termgames.errors import BadInput
from termgames.live import adverts
from termgames.live.adverts import Advert
from termgames.live.connection import Connection, Message, address, unix_socket

MAX_LINE = 2**18  # A round's options may hold a whole level.
SIGN_OF_LIFE_SECONDS = 0.4


class Follower:
    def __init__(self, home: str, advert: Advert, games: Mapping[str, GameSpec]) -> None:
        """Connect to a live round. Raises OSError if it has gone."""
        sock = unix_socket()
        try:
            sock.settimeout(1)
            with address(adverts.folder_in(home), advert.id) as name:
                sock.connect(name)
        except OSError:
            sock.close()
            raise
        self.advert, self._games, self.connection = advert, games, Connection(sock, MAX_LINE)
        self.room: list[str] = []  # These are the names of those who wait for the round to start.
        self.round_trips: list[int] = []  # These are the same people's links.
        self.timeline: Timeline | None = None
        self._entries: list[LogEntry] = []  # These have come without a time to go to.
        self.seat: int | None = None
        self.away: list[int] = []  # The computer plays these people's seats for now.
        self.heard_at = self._spoke_at = time.monotonic()

    @property
    def sockets(self) -> list[int]:
        return [self.connection.fileno()] if self.connection.is_open else []

    @property
    def simulation(self) -> Simulation | None:
        """The round, as far as it is final."""
        return self.timeline.final if self.timeline else None

    @property
    def silent_for(self) -> float:
        return time.monotonic() - self.heard_at

    def send(self, **message: Any) -> None:
        self._spoke_at = time.monotonic()
        self.connection.send(**message)

    def catch_up(self) -> None:
        for message in self.connection.receive():
            self.heard_at = time.monotonic()
            try:
                self._take(message)
            # A newer version may send what this one cannot take.
            except (BadInput, LookupError, TypeError, ValueError):
                self.connection.close()
                return
        if self.seat is not None and time.monotonic() - self._spoke_at > SIGN_OF_LIFE_SECONDS:
            self.send()

    def _take(self, message: Message) -> None:
        match message:
            case {"room": list(names), "round_trips": list(round_trips)}:
                self.room, self.round_trips = list(map(str, names)), list(map(int, round_trips))
            case {"away": list(seats)}:
                self.away = seats
            case {
                "round": [str(game), int(rules), options, int(seed)],
                "seat": int() | None as seat,
            }:
                record = Record(game, rules, options, seed, "", 0, ())
                self.timeline, self.seat = Timeline(Playback(record, self._games).simulation), seat
            case {"log": str(log)} if self.timeline:
                self._entries += map(LogEntry.from_line, log.splitlines())
                if "now" in message:
                    entries, self._entries = self._entries, []
                    self.timeline.follow(entries, int(message["now"]), int(message["final"]))
