"""The end that has the round: it takes visitors in, and sends them the log as it grows."""

import json
import os
import socket
import time
from collections.abc import Container, Iterator
from contextlib import ExitStack, suppress
from typing import NamedTuple

from termgames.engine.simulation import Simulation
from termgames.live import cards
from termgames.live.cards import Card
from termgames.live.wire import Message, Wire, address, unix_socket

MAX_VISITORS = 64
MAX_LINE = 512  # from a visitor
BURST, PER_SECOND = 60, 40  # messages; a held key sends 30 a second
PATIENCE = 30  # seconds, for one who takes nothing
LOG_PIECE = 16_384


class Door(NamedTuple):
    """A card that is held, and a socket that listens. Another process can inherit both."""

    folder: str
    id: str
    card_file: int
    listener: socket.socket

    @classmethod
    def open(cls, home: str) -> "Door":
        """Raises OSError."""
        folder, id = cards.folder_in(home), os.urandom(5).hex()
        os.makedirs(folder, 0o700, exist_ok=True)
        os.chmod(folder, 0o700)
        path = os.path.join(folder, id)
        with ExitStack() as undo:
            undo.callback(cards.remove, folder, id)
            undo.callback(os.close, card_file := os.open(path, os.O_RDWR | os.O_CREAT, 0o600))
            cards.is_locked(card_file)
            os.rename(path, f"{path}.card")  # only now, or it could be taken for a stale one
            listener = undo.enter_context(unix_socket())
            with address(folder, id) as name:
                listener.bind(name)
            listener.listen(MAX_VISITORS)
            listener.setblocking(False)
            undo.pop_all()
        return cls(folder, id, card_file, listener)

    def show(self, card: Card) -> None:
        with suppress(OSError):
            os.lseek(self.card_file, 0, os.SEEK_SET)
            os.write(self.card_file, json.dumps(card).encode().ljust(cards.MAX_BYTES))

    def let_go(self) -> None:
        self.listener.close()
        os.close(self.card_file)

    def close(self) -> None:
        cards.remove(self.folder, self.id)
        self.let_go()


class Visitor:
    def __init__(self, wire: Wire) -> None:
        self.wire = wire
        self.seat: int | None = None
        self.is_admitted = False
        self.heard_at = time.monotonic()
        self._allowance = float(BURST)
        self._sent: tuple[int, int] | None = None  # how much of the log, and the game time

    def messages(self) -> Iterator[Message]:
        """Those within its rate. One that floods is dropped."""
        for message in self.wire.receive():
            waited, self.heard_at = time.monotonic() - self.heard_at, time.monotonic()
            self._allowance = min(BURST, self._allowance + waited * PER_SECOND) - 1
            if self._allowance >= 0:
                yield message
            elif self._allowance < -BURST:
                self.wire.close()

    def update(self, simulation: Simulation, beat: bool = False) -> None:
        """A `beat` goes even if nothing has changed."""
        if self._sent is None:
            start = simulation.spec.name, simulation.rules, simulation.options, simulation.seed
            self.wire.send(round=start, seat=self.seat)
        log, (sent, _ms) = simulation.log, self._sent or (0, 0)
        while len(log) - sent > LOG_PIECE:
            piece_end = log.rindex("\n", sent, sent + LOG_PIECE) + 1
            self.wire.send(log=log[sent:piece_end])
            sent = piece_end
        if self.wire.has_unsent and sent == len(log) and not simulation.over:
            self._sent = sent, -1  # one who lags needs only the latest time, later
            return
        if beat or self._sent != (len(log), simulation.now):
            self.wire.send(log=log[sent:], now=simulation.now)
        self._sent = len(log), simulation.now


class Host:
    def __init__(self, door: Door) -> None:
        self.door, self.visitors = door, list[Visitor]()

    @property
    def sockets(self) -> list[int]:
        return [
            self.door.listener.fileno(),
            *(each.wire.fileno() for each in self.visitors if each.wire.is_open),
        ]

    @property
    def has_unsent(self) -> bool:
        return any(each.wire.has_unsent for each in self.visitors)

    def listen(self, ready: Container[int]) -> list[tuple[Visitor, Message]]:
        with suppress(OSError):
            if self.door.listener.fileno() in ready:
                wire = Wire(self.door.listener.accept()[0], MAX_LINE)
                self.visitors.append(Visitor(wire))
                if len(self.visitors) > MAX_VISITORS:
                    wire.close()
        heard = [
            (each, message)
            for each in self.visitors
            if each.wire.fileno() in ready
            for message in each.messages()
        ]
        for visitor in self.visitors:
            visitor.wire.flush()
            if visitor.wire.stuck_for > PATIENCE:
                visitor.wire.close()
        self.visitors = [each for each in self.visitors if each.wire.is_open]
        return heard

    def publish(self, simulation: Simulation, beat: bool = False) -> None:
        for visitor in self.visitors:
            if visitor.is_admitted:
                visitor.update(simulation, beat)

    def close(self) -> None:
        self.door.close()
        for visitor in self.visitors:
            visitor.wire.close()
