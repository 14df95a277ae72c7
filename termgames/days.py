"""The day, as the daily rounds count it."""

import time
from datetime import date, timedelta
from zlib import crc32

from termgames.i18n import local_day


def today() -> str:
    return local_day(time.time())


def round_name(game: str, day: str, edition: int) -> str:
    """What a daily round's seed is made from. Each edition has seeds of its own."""
    return f"{game} {day}" if edition == 1 else f"{game} {day} {edition}"


def public_seed(game: str, day: str, edition: int) -> int:
    """The day's seed, which is the same on every computer."""
    return crc32(round_name(game, day, edition).encode())


def before(day: str, count: int = 1) -> str:
    return str(date.fromisoformat(day) - timedelta(count))


def monday_of(day: str) -> str:
    return str(date.fromisoformat(day) - timedelta(date.fromisoformat(day).weekday()))


def sunday_of(day: str) -> str:
    return str(date.fromisoformat(monday_of(day)) + timedelta(6))


def minutes_to_midnight() -> int:
    now = time.localtime()
    midnight = time.mktime((now.tm_year, now.tm_mon, now.tm_mday + 1, 0, 0, 0, 0, 0, -1))
    return -int((time.time() - midnight) // 60)


# A message says when a day's run began, in minutes on a dial that goes round in about three days.
DIAL_MINUTES = 2**12


def minute_of(seconds: float) -> int:
    return int(seconds // 60) % DIAL_MINUTES


def is_earlier(minute: int | None, than: int | None) -> bool:
    """Whether one run is known to have begun before another of the same day."""
    if minute is None or than is None:
        return False
    return 0 < (than - minute) % DIAL_MINUTES < DIAL_MINUTES // 2
