"""The other end: it runs the same rules on the log that it is sent."""

import time
from collections.abc import Mapping
from typing import Any

from termgames.engine.playback import Playback
from termgames.engine.record import Action, Record
from termgames.engine.simulation import Simulation
from termgames.engine.spec import GameSpec
from termgames.errors import BadInput
from termgames.live import cards
from termgames.live.cards import Card
from termgames.live.wire import Message, Wire, address, unix_socket

MAX_LINE = 2**18  # a round's options may hold a level
SIGN_OF_LIFE_SECONDS = 0.4


class Follower:
    def __init__(self, home: str, card: Card, games: Mapping[str, GameSpec]) -> None:
        """Raises OSError if the round has gone."""
        connection = unix_socket()
        try:
            connection.settimeout(1)
            with address(cards.folder_in(home), card.id) as name:
                connection.connect(name)
        except OSError:
            connection.close()
            raise
        self.card, self._games, self.wire = card, games, Wire(connection, MAX_LINE)
        self.room: list[str] = []  # who waits, until the round starts
        self.simulation: Simulation | None = None
        self.seat: int | None = None
        self.away: list[int] = []  # people's seats that the computer plays for now
        self.heard_at = self._spoke_at = time.monotonic()

    @property
    def sockets(self) -> list[int]:
        return [self.wire.fileno()] * self.wire.is_open

    @property
    def silent_for(self) -> float:
        return time.monotonic() - self.heard_at

    def send(self, **message: Any) -> None:
        self._spoke_at = time.monotonic()
        self.wire.send(**message)

    def catch_up(self) -> None:
        for message in self.wire.receive():
            self.heard_at = time.monotonic()
            try:
                self._take(message)
            except (BadInput, LookupError, TypeError, ValueError):  # such as a newer version's
                self.wire.close()
                return
        if self.seat is not None and time.monotonic() - self._spoke_at > SIGN_OF_LIFE_SECONDS:
            self.send()

    def _take(self, message: Message) -> None:
        match message:
            case {"room": list(names)}:
                self.room = list(map(str, names))
            case {"away": list(seats)}:
                self.away = seats
            case {
                "round": [str(game), int(rules), options, int(seed)],
                "seat": int() | None as seat,
            }:
                record = Record(game, rules, options, seed, "", 0, ())
                self.simulation, self.seat = Playback(record, self._games).simulation, seat
            case {"log": str(log)} if self.simulation:
                for ms, text, by in map(Action.from_line, log.splitlines()):
                    self.simulation.advance(ms)
                    self.simulation.act(text, by)
                self.simulation.advance(int(message.get("now", self.simulation.now)))
