"""JSON lines over a socket, which never block and never grow without bound."""

import json
import os
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

Message = dict[str, Any]
MAX_PATH = 90  # A socket's path may have this many bytes.
MAX_UNSENT = 2**23


class Connection:
    is_remote = False
    _NOT_YET: tuple[type[OSError], ...] = (BlockingIOError,)

    def __init__(self, sock: socket.socket, max_line: int) -> None:
        sock.setblocking(False)
        self._socket, self._max_line = sock, max_line
        self._received, self._unsent = b"", bytearray()
        self.is_open = True

    def fileno(self) -> int:
        return self._socket.fileno()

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
        except self._NOT_YET:
            if len(self._unsent) > MAX_UNSENT:
                self.close()
        except OSError:
            self._unsent.clear()  # What it sent before it went can still be read.

    def receive(self) -> list[Message]:
        """The messages that have come. Anything but short JSON objects closes the connection."""
        try:
            if not (data := self._read()):
                raise EOFError
            *lines, self._received = (self._received + data).split(b"\n")
            if max(map(len, [*lines, self._received])) <= self._max_line:
                messages = list(map(json.loads, lines))
                if all(isinstance(message, dict) for message in messages):
                    return messages
        except self._NOT_YET:
            return []
        except (OSError, EOFError, ValueError, RecursionError):
            pass
        self.close()
        return []

    def close(self) -> None:
        self.is_open = False
        self._socket.close()

    def _read(self) -> bytes:
        return self._socket.recv(self._max_line)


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
