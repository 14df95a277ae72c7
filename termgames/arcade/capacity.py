"""Counting who is connected, with no daemon.

A place is a lock on one byte of an empty file. The system frees it however the process ends.
"""

import errno
import fcntl
import os
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from termgames.errors import Failure
from termgames.files import cause_of
from termgames.i18n import _

assert sys.platform != "win32"

_BYTES_PER_KEY = 2**16  # The first such range holds the arcade's own places.


@contextmanager
def admitted(
    home: str, fingerprint: str | None, max_players: int, max_per_key: int
) -> Iterator[None]:
    try:
        os.makedirs(home, exist_ok=True)
        places = os.open(os.path.join(home, "seats.lock"), os.O_RDWR | os.O_CREAT, 0o600)
    except OSError as error:
        raise Failure(_("the arcade is closed: {cause}", cause=cause_of(error))) from None
    try:
        if fingerprint:
            first = (zlib.crc32(fingerprint.encode()) + 1) * _BYTES_PER_KEY
            if not _take_one(places, first, max_per_key):
                raise Failure(_("Sorry, your key has too many connections. Please close one."))
        if not _take_one(places, 0, max_players):
            raise Failure(_("Sorry, the arcade is full. Please try again soon."))
        yield
    finally:
        os.close(places)


def _take_one(places: int, first: int, count: int) -> bool:
    for place in range(first, first + count):
        try:
            fcntl.lockf(places, fcntl.LOCK_EX | fcntl.LOCK_NB, 1, place)
        except OSError as error:
            if error.errno not in (errno.EACCES, errno.EAGAIN):
                raise
        else:
            return True
    return False
