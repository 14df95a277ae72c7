"""The server of a live round, which accepts clients and sends them the log as it grows."""

import json
import os
import time
from collections.abc import Container, Iterator
from contextlib import ExitStack, suppress
from socket import socket as Socket
from typing import NamedTuple

from termgames.engine.timeline import Timeline
from termgames.live import adverts
from termgames.live.adverts import Advert
from termgames.live.connection import Connection, Message, address, unix_socket

MAX_CLIENTS = 64
MAX_LINE = 512  # A client's message may have this many bytes.
BURST, PER_SECOND = 60, 40  # These limit a client's messages. A held key sends 30 a second.
TIMEOUT = 30  # A client that reads nothing for this many seconds is dropped.
LOG_PIECE = 16_384


class Listener(NamedTuple):
    """A listening socket and its locked advert. Another process can inherit both."""

    folder: str
    id: str
    advert_file: int
    socket: Socket

    @classmethod
    def open(cls, home: str) -> "Listener":
        """Make the socket and the advert's file. Raises OSError."""
        folder, id = adverts.folder_in(home), os.urandom(5).hex()
        os.makedirs(folder, 0o700, exist_ok=True)
        os.chmod(folder, 0o700)
        path = os.path.join(folder, id)
        with ExitStack() as undo:
            undo.callback(adverts.remove, folder, id)
            undo.callback(os.close, advert_file := os.open(path, os.O_RDWR | os.O_CREAT, 0o600))
            adverts.is_locked(advert_file)
            # It gets its name only once it is locked, or it could be taken for a stale one.
            os.rename(path, f"{path}.card")
            socket = undo.enter_context(unix_socket())
            with address(folder, id) as name:
                socket.bind(name)
            socket.listen(MAX_CLIENTS)
            socket.setblocking(False)
            undo.pop_all()
        return cls(folder, id, advert_file, socket)

    def advertise(self, advert: Advert) -> None:
        with suppress(OSError):
            os.lseek(self.advert_file, 0, os.SEEK_SET)
            os.write(self.advert_file, json.dumps(advert).encode().ljust(adverts.MAX_BYTES))

    def release(self) -> None:
        self.socket.close()
        os.close(self.advert_file)

    def close(self) -> None:
        adverts.remove(self.folder, self.id)
        self.release()


class Client:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.seat: int | None = None
        self.is_admitted = False
        self.heard_at = time.monotonic()
        self._allowance = float(BURST)
        # The client has this much of the log, and this game time.
        self._sent: tuple[int, int] | None = None

    def messages(self) -> Iterator[Message]:
        """The client's messages that are within its rate. A client that floods is dropped."""
        for message in self.connection.receive():
            waited, self.heard_at = time.monotonic() - self.heard_at, time.monotonic()
            self._allowance = min(BURST, self._allowance + waited * PER_SECOND) - 1
            if self._allowance >= 0:
                yield message
            elif self._allowance < -BURST:
                self.connection.close()

    def update(self, timeline: Timeline, heartbeat: bool = False) -> None:
        """Send what is new in the round. A heartbeat is sent even if nothing is.

        A player gets the present. A watcher gets only what is final.
        """
        final = timeline.final
        if self._sent is None:
            start = final.spec.name, final.rules, final.options, final.seed
            self.connection.send(round=start, seat=self.seat)
        log, now = (final.log, final.now) if self.seat is None else (timeline.feed, timeline.now)
        sent, _ms = self._sent or (0, 0)
        while len(log) - sent > LOG_PIECE:
            piece_end = log.rindex("\n", sent, sent + LOG_PIECE) + 1
            self.connection.send(log=log[sent:piece_end])
            sent = piece_end
        if self.connection.has_unsent and sent == len(log) and not final.over:
            self._sent = sent, -1  # One who lags needs only the latest time, later.
            return
        if heartbeat or self._sent != (len(log), now):
            self.connection.send(log=log[sent:], now=now, final=final.now)
        self._sent = len(log), now


class Server:
    def __init__(self, listener: Listener) -> None:
        self.listener, self.clients = listener, list[Client]()

    @property
    def sockets(self) -> list[int]:
        return [
            self.listener.socket.fileno(),
            *(each.connection.fileno() for each in self.clients if each.connection.is_open),
        ]

    @property
    def has_unsent(self) -> bool:
        return any(each.connection.has_unsent for each in self.clients)

    def listen(self, ready: Container[int]) -> list[tuple[Client, Message]]:
        with suppress(OSError):
            if self.listener.socket.fileno() in ready:
                connection = Connection(self.listener.socket.accept()[0], MAX_LINE)
                self.clients.append(Client(connection))
                if len(self.clients) > MAX_CLIENTS:
                    connection.close()
        heard = [
            (each, message)
            for each in self.clients
            if each.connection.fileno() in ready
            for message in each.messages()
        ]
        for client in self.clients:
            client.connection.flush()
            if client.connection.stuck_for > TIMEOUT:
                client.connection.close()
        self.clients = [each for each in self.clients if each.connection.is_open]
        return heard

    def publish(self, timeline: Timeline, heartbeat: bool = False) -> None:
        for client in self.clients:
            if client.is_admitted:
                client.update(timeline, heartbeat)

    def close(self) -> None:
        self.listener.close()
        for client in self.clients:
            client.connection.close()
