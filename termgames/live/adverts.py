"""What is being played now. Each live round has a card and a socket in the data folder.

Its process holds a lock on the card, which the system drops however the process ends.
"""

import json
import os
import sys
from contextlib import suppress
from typing import NamedTuple

IS_POSSIBLE = sys.platform != "win32"
MAX_BYTES = 4096
GUEST = "guest"  # the identity of all of them


class Advert(NamedTuple):
    id: str
    game: str
    names: list[str]  # of the people in it
    people: list[str]  # the same, as `Session.identity`
    since: float
    state: str = "solo"  # or a match's "waiting" or "playing"
    code: str = ""  # a room's, if it is for friends
    watchable: bool = True
    has_hidden_boards: bool = False  # its seats must not see each other's boards


def may_watch(advert: Advert, identity: object) -> bool:
    """A guest could be anybody, and so could be sitting in it."""
    if advert.has_hidden_boards and (identity in advert.people or identity == GUEST):
        return False
    return advert.watchable and advert.state != "waiting" and isinstance(identity, str)


def folder_in(home: str) -> str:
    return os.path.join(home, "live")


def is_locked(descriptor: int) -> bool:
    """If nobody else has the lock, this takes it."""
    assert sys.platform != "win32"
    import fcntl

    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return True
    return False


def read_all(home: str) -> list[Advert]:
    """The oldest first. It clears away what a killed process has left."""
    folder, adverts = folder_in(home), []
    with suppress(OSError):
        for name in os.listdir(folder) if IS_POSSIBLE else ():
            if name.endswith(".card") and (advert := _read(folder, name)):
                adverts.append(advert)
    return sorted(adverts, key=lambda advert: advert.since)


def remove(folder: str, id: str) -> None:
    for suffix in ".sock", ".card":
        with suppress(OSError):
            os.remove(os.path.join(folder, id + suffix))


def _read(folder: str, name: str) -> Advert | None:
    with suppress(OSError, ValueError, TypeError), open(os.path.join(folder, name), "rb") as file:
        if is_locked(file.fileno()):
            return Advert(*json.loads(file.read(MAX_BYTES)))
        remove(folder, name.removesuffix(".card"))
    return None
