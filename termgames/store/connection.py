"""Opening and migrating the SQLite file, and making sense of its errors."""

from __future__ import annotations

import sqlite3
import time
from collections.abc import Callable

from termgames.files import cause_of
from termgames.i18n import _
from termgames.light import TYPE_CHECKING, suppress
from termgames.store.schema import MIGRATIONS

if TYPE_CHECKING:
    from typing import TypeVar

    T = TypeVar("T")


class Unusable(Exception):
    """A database that this version must leave alone."""


FAULTS = sqlite3.Error, OSError, Unusable


def open_to_write(path: str) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=0, isolation_level=None)
    try:
        version = _version(connection)  # before anything is written
        connection.execute("PRAGMA journal_mode = WAL")
        # With WAL, a commit then needs no fsync and still survives a killed process.
        connection.execute("PRAGMA synchronous = NORMAL")
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA cache_size = -128")  # KiB: memory must not grow with play
        if version < len(MIGRATIONS):
            _migrate(connection)
    except BaseException:
        connection.close()
        raise
    return connection


def open_to_read(path: str) -> sqlite3.Connection | None:
    """Where WAL's side files cannot be made, old scores can still be shown."""
    from pathlib import Path

    address = f"{Path(path).as_uri()}?immutable=1"
    connection = sqlite3.connect(address, uri=True, isolation_level=None)
    with suppress(sqlite3.Error, Unusable):
        if _version(connection) == len(MIGRATIONS):
            return connection
    connection.close()
    return None


def _version(connection: sqlite3.Connection) -> int:
    version, tables = connection.execute(
        "SELECT user_version, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version"
    ).fetchone()
    if version > len(MIGRATIONS):
        raise Unusable(_("the database is from a newer termgames, and is left as it is"))
    if version < 1 and tables:
        raise Unusable(_("the database is another program's, and is left as it is"))
    return int(version)


def _migrate(connection: sqlite3.Connection) -> None:
    with transaction(connection):
        for migration in MIGRATIONS[_version(connection) :]:  # another process may have been first
            for statement in migration:
                connection.execute(statement)
        connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def transaction(connection: sqlite3.Connection) -> sqlite3.Connection:
    """For a `with` block, which commits or rolls back."""
    connection.execute("BEGIN IMMEDIATE")
    return connection


def is_lock(error: Exception) -> bool:
    return isinstance(error, sqlite3.OperationalError) and "lock" in str(error)


def explain(error: Exception) -> str:
    text = str(error)
    if isinstance(error, Unusable):
        cause = text
    elif isinstance(error, OSError):
        cause = _("the data folder is unusable ({cause})", cause=cause_of(error))
    elif is_lock(error):
        cause = _("the database is locked")
    elif "full" in text or "I/O" in text:
        cause = _("the disk is full or failing")
    elif "readonly" in text or "unable to open" in text:
        cause = _("the data folder is read-only")
    else:
        cause = _("the database is damaged, and is left as it is")
    return _("Not saving: {cause}", cause=cause)


def retrying(attempt: Callable[[], T], patience: float) -> T:
    # SQLite's own busy timeout does not cover every lock, such as the switch to WAL.
    give_up = time.monotonic() + patience
    while True:
        try:
            return attempt()
        except sqlite3.OperationalError as error:
            if not is_lock(error) or time.monotonic() >= give_up:
                raise
        time.sleep(0.002)
