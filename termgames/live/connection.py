"""JSON lines over a Unix socket, which never block and never grow without bound."""

import json
import os
import socket
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

Message = dict[str, Any]
MAX_PATH = 90  # A socket's path may have this many bytes.
MAX_UNSENT = 2**25


class Connection:
    def __init__(self, sock: socket.socket, max_line: int) -> None:
        sock.setblocking(False)
        self._socket, self._max_line = sock, max_line
        self._received, self._unsent = b"", bytearray()
        self._stuck_since: float | None = None
        self.is_open = True

    def fileno(self) -> int:
        return self._socket.fileno()

    @property
    def stuck_for(self) -> float:
        """The seconds for which the other end has taken nothing, with something to take."""
        return 0 if self._stuck_since is None else time.monotonic() - self._stuck_since

    @property
    def has_unsent(self) -> bool:
        return bool(self._unsent)

    def send(self, **message: Any) -> None:
        self._unsent += json.dumps(message, separators=(",", ":")).encode() + b"\n"
        self.flush()

    def flush(self) -> None:
        try:
            while self._unsent and self.is_open:
                del self._unsent[: self._socket.send(self._unsent)]
                self._stuck_since = None
        except BlockingIOError:
            self._stuck_since = self._stuck_since or time.monotonic()
            if len(self._unsent) > MAX_UNSENT:
                self.close()
        except OSError:
            self._unsent.clear()  # What it sent before it went can still be read.

    def receive(self) -> list[Message]:
        """The messages that have come. Anything but short JSON objects closes the connection."""
        try:
            if not (data := self._socket.recv(self._max_line)):
                raise EOFError
            *lines, self._received = (self._received + data).split(b"\n")
            if max(map(len, [*lines, self._received])) <= self._max_line:
                messages = list(map(json.loads, lines))
                if all(isinstance(message, dict) for message in messages):
                    return messages
        except BlockingIOError:
            return []
        except (OSError, EOFError, ValueError, RecursionError):
            pass
        self.close()
        return []

    def close(self) -> None:
        self.is_open = False
        self._socket.close()


def unix_socket() -> socket.socket:
    assert sys.platform != "win32"
    return socket.socket(socket.AF_UNIX)


@contextmanager
def address(folder: str, id: str) -> Iterator[str]:
    """The name to bind or connect to.

    If the path is too long, this enters the folder for a moment.
    """
    path = os.path.join(folder, f"{id}.sock")
    if len(os.fsencode(path)) <= MAX_PATH:
        yield path
        return
    before = os.open(".", os.O_RDONLY)
    try:
        os.chdir(folder)
        yield os.path.basename(path)
    finally:
        os.chdir(before)
        os.close(before)
