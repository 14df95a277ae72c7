"""The daily round's day and seed."""

import time
from datetime import date, timedelta
from zlib import crc32

from termgames.engine.spec import GameSpec, Twist
from termgames.i18n import local_day


def today() -> str:
    return local_day(time.time())


def public_seed(game: str, day: str) -> int:
    """The day's seed, which is the same on every computer."""
    return crc32(f"{game} {day}".encode())


def twist(spec: GameSpec, day: str) -> Twist:
    return spec.daily[date.fromisoformat(day).weekday() % len(spec.daily)]


def monday_of(day: str) -> str:
    return str(date.fromisoformat(day) - timedelta(date.fromisoformat(day).weekday()))
