"""Connections that never block, and a server that no caller can make a burden."""

import time
from collections.abc import Callable, Container, Iterator, Mapping
from contextlib import suppress
from socket import socket as Socket

from msgspec import DecodeError

from termgames.rooms.shared.connection import Connection
from termgames.rooms.shared.messages import FROM_CALLER, FromCaller

Clock = Callable[[], float]  # A clock gives the time in seconds.
Wrap = Callable[[Socket, int], Connection]

MAX_CALLERS = 64
MAX_STRANGERS = 16  # A stranger has yet to say hello. One too many pushes out the oldest.
HELLO_SECONDS = 3
MAX_LINE = 1024  # A caller's message may have this many bytes.
# A caller's messages are limited in rate. A held key sends 30 a second.
BURST = 60
PER_SECOND = 40
TIMEOUT = 30  # A caller that reads nothing for this many seconds is dropped.


class RateLimit:
    """An allowance that each event spends one of, and that time refills."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._full_at = 0.0

    @property
    def left(self) -> float:
        return BURST - max(0, self._full_at - self._clock()) * PER_SECOND

    def spend(self) -> None:
        self._full_at = max(self._full_at, self._clock()) + 1 / PER_SECOND


class Caller:
    def __init__(self, connection: Connection, clock: Clock) -> None:
        self.connection = connection
        self._clock = clock
        self.is_admitted = False
        self.came_at = self.heard_at = self.drained_at = clock()
        self._limit = RateLimit(clock)

    def messages(self) -> Iterator[FromCaller]:
        """The caller's messages that are within its rate. Junk or a flood drops it."""
        try:
            messages = list(map(FROM_CALLER.decode, self.connection.receive()))
        except (DecodeError, ValueError, RecursionError):
            self.connection.close()
            return
        if not messages:
            self._limit.spend()  # Otherwise a trickle of single bytes would cost it nothing.
        for message in messages:
            self.heard_at = self._clock()
            self._limit.spend()
            if self._limit.left >= 0:
                yield message
        if self._limit.left < -BURST:
            self.connection.close()


class Server:
    def __init__(self, listening: Mapping[Socket, Wrap], clock: Clock = time.monotonic) -> None:
        """Serve those sockets. Each comes with what makes a connection of its callers."""
        self._listening = listening
        self._clock = clock
        self.callers = list[Caller]()
        self._limits = {sock: RateLimit(clock) for sock in listening}
        for sock in listening:
            sock.setblocking(False)  # noqa: FBT003

    @property
    def sockets(self) -> list[int]:
        """The sockets to wait on. One that has been flooded with calls is left out for a while."""
        return [
            *(sock.fileno() for sock, limit in self._limits.items() if limit.left > 0),
            *(each.connection.fileno() for each in self.callers if each.connection.is_open),
        ]

    @property
    def has_unsent(self) -> bool:
        return any(each.connection.has_unsent for each in self.callers)

    def listen(self, ready: Container[int]) -> list[tuple[Caller, FromCaller]]:
        heard = [
            (each, message)
            for each in self.callers
            if each.connection.fileno() in ready
            for message in each.messages()
        ]
        now = self._clock()
        speakers = {caller for caller, _message in heard}
        for caller in self.callers:
            caller.connection.flush()
            if not caller.connection.has_unsent:
                caller.drained_at = now
            is_mute = not (caller.is_admitted or caller in speakers)
            has_missed_hello = is_mute and now > caller.came_at + HELLO_SECONDS
            has_stopped_reading = now > caller.drained_at + TIMEOUT
            if has_missed_hello or has_stopped_reading:
                caller.connection.close()
        for sock in self._listening:
            if sock.fileno() in ready:
                self._accept(sock)
        self.callers = [each for each in self.callers if each.connection.is_open]
        return heard

    def close(self) -> None:
        for caller in self.callers:
            caller.connection.close()
        for sock in self._listening:
            sock.close()

    def _accept(self, sock: Socket) -> None:
        self._limits[sock].spend()
        with suppress(OSError):
            accepted, _address = sock.accept()
            connection = self._listening[sock](accepted, MAX_LINE)
            self.callers.append(Caller(connection, self._clock))
        strangers = [each for each in self.callers if not each.is_admitted]
        if strangers and (len(strangers) > MAX_STRANGERS or len(self.callers) > MAX_CALLERS):
            strangers[0].connection.close()
