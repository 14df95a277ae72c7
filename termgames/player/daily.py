"""The daily round's day and seed."""

import time
from zlib import crc32

from termgames.i18n import local_day


def today() -> str:
    return local_day(time.time())


def public_seed(game: str, day: str) -> int:
    """The same on every computer."""
    return crc32(f"{game} {day}".encode())
