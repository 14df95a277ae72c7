"""The day, as the daily rounds count it."""

import time
from datetime import date, timedelta
from zlib import crc32

from termgames.i18n import local_day


def today() -> str:
    return local_day(time.time())


def public_seed(game: str, day: str) -> int:
    """The day's seed, which is the same on every computer."""
    return crc32(f"{game} {day}".encode())


def monday_of(day: str) -> str:
    return str(date.fromisoformat(day) - timedelta(date.fromisoformat(day).weekday()))


def sunday_of(day: str) -> str:
    return str(date.fromisoformat(monday_of(day)) + timedelta(6))


def minutes_to_midnight() -> int:
    now = time.localtime()
    midnight = time.mktime((now.tm_year, now.tm_mon, now.tm_mday + 1, 0, 0, 0, 0, 0, -1))
    return -int((time.time() - midnight) // 60)
