"""A connection that carries messages, and never blocks."""

import json
import socket

from msgspec import to_builtins

from termgames.rooms.shared.messages import Message

MAX_UNSENT = 2**23
_ENCODER = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False)


class Connection:
    is_remote = False
    _NOT_YET: tuple[type[OSError], ...] = (BlockingIOError,)

    def __init__(self, sock: socket.socket, max_line: int) -> None:
        sock.setblocking(False)  # noqa: FBT003
        self._socket = sock
        self._max_line = max_line
        self._received = b""
        self._unsent = bytearray()
        self.is_open = True

    def fileno(self) -> int:
        return self._socket.fileno()

    @property
    def has_unsent(self) -> bool:
        return bool(self._unsent)

    def send(self, message: Message) -> None:
        line = _ENCODER.encode(to_builtins(message))
        self._unsent += line.encode(errors="replace") + b"\n"
        self.flush()

    def flush(self) -> None:
        try:
            while self._unsent and self.is_open:
                del self._unsent[: self._socket.send(self._unsent)]
        except self._NOT_YET:
            if len(self._unsent) > MAX_UNSENT:
                self.close()
        except OSError:
            self._unsent.clear()  # What it sent before it went can still be read.

    def receive(self) -> list[bytes]:
        """The lines that have come. One that is too long closes the connection."""
        try:
            if not (data := self._read()):
                raise EOFError
            *lines, self._received = (self._received + data).split(b"\n")
            if max(map(len, [*lines, self._received])) <= self._max_line:
                return lines
        except self._NOT_YET:
            return []
        except (OSError, EOFError):
            pass
        self.close()
        return []

    def close(self) -> None:
        self.is_open = False
        self._socket.close()

    def _read(self) -> bytes:
        return self._socket.recv(self._max_line)
