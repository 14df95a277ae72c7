"""The sockets that callers connect to."""

from __future__ import annotations

import json
import os
import socket
import sys
from contextlib import ExitStack, suppress
from typing import NamedTuple

from termgames.rooms.shared import adverts
from termgames.rooms.shared.adverts import Advert

BACKLOG = 64


class Listener(NamedTuple):
    """A listening socket in the data folder, and its locked advert."""

    folder: str
    id: str
    advert_file: int
    socket: socket.socket

    @classmethod
    def open(cls, home: str) -> Listener:
        """Make the socket and the advert's file. Raises OSError."""
        folder = adverts.folder_in(home)
        id = adverts.id_prefix() + os.urandom(4).hex()
        os.makedirs(folder, 0o700, exist_ok=True)
        os.chmod(folder, 0o700)
        path = os.path.join(folder, id)
        with ExitStack() as undo:
            undo.callback(adverts.remove, folder, id)
            advert_file = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
            undo.callback(os.close, advert_file)
            adverts.is_locked(advert_file)
            # An advert that was named before it was locked could be taken for a stale one.
            os.rename(path, f"{path}.card")
            sock = undo.enter_context(unix_socket())
            address = adverts.socket_path(folder, id)
            if os.path.dirname(address) != folder:
                os.mkdir(os.path.dirname(address), 0o700)
            sock.bind(address)
            sock.listen(BACKLOG)
            undo.pop_all()
        return cls(folder, id, advert_file, sock)

    def advertise(self, advert: Advert) -> None:
        text = json.dumps(advert._asdict()).encode().ljust(adverts.MAX_BYTES)
        with suppress(OSError):
            os.lseek(self.advert_file, 0, os.SEEK_SET)
            os.write(self.advert_file, text)

    def close(self) -> None:
        adverts.remove(self.folder, self.id)
        self.socket.close()
        os.close(self.advert_file)


def unix_socket() -> socket.socket:
    assert sys.platform != "win32"
    return socket.socket(socket.AF_UNIX)


def listen_on_network(host: str, port: int) -> socket.socket:
    """Open a TCP port. With no address, or with "::", it takes IPv4 and IPv6. Raises OSError."""
    is_dual = host in ("", "::") and socket.has_dualstack_ipv6()
    family = socket.AF_INET6 if is_dual or ":" in host else socket.AF_INET
    return socket.create_server(
        (host, port), family=family, backlog=BACKLOG, dualstack_ipv6=is_dual
    )
