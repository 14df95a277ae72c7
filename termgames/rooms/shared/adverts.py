"""The list of what is being played now.

Each live round has an advert and a socket in the data folder. Its process holds a lock on the
advert, which the system drops however the process ends.
"""

import json
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple
from zlib import crc32

IS_POSSIBLE = sys.platform != "win32"
ROOMS_LOCK = "rooms.lock"  # Whoever looks for a room, or opens one, holds this file's lock.
MAX_BYTES = 8192
MAX_SOCKET_PATH = 103  # macOS allows a socket's path no more bytes than this.
PROTOCOL = 4  # Two processes can meet only if they have the same.


class Advert(NamedTuple):
    """What a room, or a round that is played alone, tells others of itself."""

    id: str
    game: str
    names: list[str]
    since: float
    state: str = "solo"  # A room is "waiting" or "playing".
    people: Sequence[str] = ()  # A room lists its people by their identities.
    seated: Sequence[str] = ()  # A match holds a seat for each of these identities.
    code: str = ""  # Only a private room has a code.
    has_space: bool = True
    port: int = 0  # A room that is closed to the network has the port 0.
    host: str = ""  # Whoever opened the room has this identity.
    watchable: bool = True
    has_hidden_boards: bool = False  # The seats must not see each other's boards.
    slot: int = 0  # No two rooms have the same. It sets the moment at which a match steps.
    protocol: int = PROTOCOL


def may_watch(advert: Advert, identity: str | None) -> bool:
    """Whether somebody may watch. A guest has no identity, so could be a player in a duel."""
    if advert.has_hidden_boards and (identity is None or identity in advert.people):
        return False
    return advert.watchable and advert.state != "waiting"


def folder_in(home: str) -> str:
    return os.path.join(home, "live")


def socket_path(folder: str, id: str) -> str:
    """Where a round's socket is: beside its advert, or in a private folder if that is too deep."""
    path = os.path.join(folder, f"{id}.sock")
    if len(os.fsencode(path)) <= MAX_SOCKET_PATH:
        return path
    return f"/tmp/termgames-{id}/sock"


def id_prefix() -> str:
    """What this computer's IDs start with. Others may share the folder, but not its sockets."""
    assert sys.platform != "win32"
    return f"{crc32(os.fsencode(os.uname().nodename)):08x}"


def is_locked(descriptor: int, to_read: bool = False) -> bool:
    """Whether another process has the file locked. If none has, this takes the lock.

    A file that is open only `to_read` gets a shared lock, as NFS refuses it any other.
    """
    assert sys.platform != "win32"
    import fcntl

    try:
        fcntl.flock(descriptor, (fcntl.LOCK_SH if to_read else fcntl.LOCK_EX) | fcntl.LOCK_NB)
    except BlockingIOError:
        return True
    return False


def read_all(home: str) -> list[Advert]:
    """Every live round, the oldest first. This also removes what a killed process has left."""
    folder = folder_in(home)
    adverts = []
    with suppress(OSError):
        for name in os.listdir(folder):
            is_ours = IS_POSSIBLE and name.startswith(id_prefix()) and name.endswith(".card")
            if is_ours and (advert := _read(folder, name)):
                adverts.append(advert)
    return sorted(adverts, key=lambda advert: advert.since)


def remove(folder: str, id: str) -> None:
    sock = socket_path(folder, id)
    for path in sock, os.path.join(folder, f"{id}.card"):
        with suppress(OSError):
            os.remove(path)
    if os.path.dirname(sock) != folder:
        with suppress(OSError):
            os.rmdir(os.path.dirname(sock))


def _read(folder: str, name: str) -> Advert | None:
    with suppress(OSError, ValueError, TypeError), open(os.path.join(folder, name), "rb") as file:
        if is_locked(file.fileno(), to_read=True):
            advert = Advert(**json.loads(file.read(MAX_BYTES)))
            return advert if advert.protocol == PROTOCOL else None
        remove(folder, name.removesuffix(".card"))
    return None
