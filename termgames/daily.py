"""The daily round's day and seed, and what an arcade keeps secret about it."""

import time
from zlib import crc32

from termgames.errors import BadInput
from termgames.i18n import _
from termgames.session import Session
from termgames.store.database import Database


def today() -> str:
    return time.strftime("%Y-%m-%d", time.gmtime(time.time()))


def public_seed(game: str, day: str) -> int:
    """The same on every computer."""
    return crc32(f"{game} {day}".encode())


def secret_seed(game: str, day: str, database: Database) -> int | None:
    """One host's own, so that nobody can try the round at home first."""
    import hmac  # loads OpenSSL, which only an arcade needs

    for (salt,) in database.read("SELECT salt FROM host"):
        return int.from_bytes(hmac.digest(salt, f"{game} {day}".encode(), "sha256")[:6], "big")
    return None


def is_secret(session: Session, day: str | None) -> bool:
    """Whether that day's seed and replays are still hidden from this player."""
    return session.visit is not None and day is not None and day >= today()


def check_replay_is_open(session: Session, day: str | None) -> None:
    if is_secret(session, day):
        raise BadInput(_("replays of the daily round stay hidden until the day is over"))
