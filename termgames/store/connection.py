"""Opening, checking and migrating the SQLite file."""

import os
import sqlite3
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from typing import TypeVar

from termgames.i18n import _
from termgames.store.faults import Fault, Unusable, classify
from termgames.store.journal import ROLLBACK, WAL, journal_for, write_lock
from termgames.store.schema import MIGRATIONS, TABLES

T = TypeVar("T")

OLDEST_SQLITE = 3, 12, 0  # This is the first that can sync a journal's removal.
_WITHOUT_LOCKS = f"mode=ro&vfs={'win32' if sys.platform == 'win32' else 'unix'}-none"


def open_to_write(path: str) -> sqlite3.Connection:
    """Open a database, which is made or migrated if it needs that."""
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        message = _("this Python has SQLite {version}, and {oldest} or later is needed")
        oldest = ".".join(map(str, OLDEST_SQLITE))
        raise Unusable(message.format(version=sqlite3.sqlite_version, oldest=oldest))
    os.makedirs(os.path.dirname(path), exist_ok=True)
    journal = journal_for(path) if os.path.exists(path) else None  # The first write chooses.
    if journal == ROLLBACK:
        # Only a connection that has the file to itself can leave WAL without sharing its memory.
        with closing(connect(path)) as alone:
            alone.execute("PRAGMA locking_mode = EXCLUSIVE")
            _prepare(alone, path, journal)
    connection = connect(path)
    try:
        _prepare(connection, path, journal)
    except BaseException:
        connection.close()
        raise
    return connection


def open_to_read(path: str) -> sqlite3.Connection | None:
    """Copy a database into memory, so that its scores can be shown where nothing can be written."""
    from pathlib import Path  # It is slow to import, and few runs need it.

    # An immutable database needs no locks or shared memory, but its -wal file is ignored.
    has_wal = os.path.exists(f"{path}-wal")
    uri = f"{Path(path).absolute().as_uri()}?{_WITHOUT_LOCKS if has_wal else 'immutable=1'}"
    copy = connect(":memory:")
    with suppress(sqlite3.Error, Unusable):
        with closing(connect(uri)) as original:
            original.execute("PRAGMA locking_mode = EXCLUSIVE")  # It then needs no -shm file.
            original.execute("SELECT 1 FROM sqlite_master").fetchall()
            original.backup(copy)
        _migrate(copy)
        return copy
    copy.close()
    return None


def check_whole(connection: sqlite3.Connection) -> None:
    """Read every page. Writing to a damaged file could spoil what is left of it."""
    if connection.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
        raise Unusable(_(Fault.DAMAGED.value))


@contextmanager
def transaction(connection: sqlite3.Connection) -> Iterator[None]:
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        yield


def retrying(attempt: Callable[[], T], timeout: float) -> T:
    # SQLite's own busy timeout does not cover every lock, such as the switch to WAL.
    give_up = time.monotonic() + timeout
    while True:
        try:
            return attempt()
        except (sqlite3.OperationalError, BlockingIOError) as error:
            if classify(error) is not Fault.LOCKED or time.monotonic() >= give_up:
                raise
        time.sleep(0.002)


def connect(target: str) -> sqlite3.Connection:
    """The one place where SQLite is opened. `target` is an absolute path or a URI."""
    connection = sqlite3.connect(
        target, timeout=0, isolation_level=None, check_same_thread=False, uri=True
    )
    connection.text_factory = lambda data: data.decode(errors="replace")
    return connection


def _prepare(connection: sqlite3.Connection, path: str, journal: str | None) -> None:
    """Give a database that journal and today's schema, unless it is not a whole one of ours."""
    connection.execute("BEGIN")  # Otherwise another process could migrate between two reads.
    with connection:
        is_current = _version(connection) == len(MIGRATIONS)
    connection.execute("PRAGMA cache_size = -128")  # With 128 KiB, memory does not grow with play.
    connection.execute("PRAGMA cell_size_check = ON")  # Each page is checked as it is read.
    connection.execute("PRAGMA fullfsync = ON")  # Without it, macOS does not empty a drive's cache.
    [(present,)] = connection.execute("PRAGMA journal_mode")
    journal = journal or present
    if not is_current or present != journal:
        with write_lock(path):
            check_whole(connection)
            connection.execute(f"PRAGMA journal_mode = {journal}").fetchall()
            _migrate(connection)
    connection.execute("PRAGMA foreign_keys = ON")  # A migration may replace a table without it.
    # A commit to the WAL is not synced here. The writer syncs those that must last.
    connection.execute(f"PRAGMA synchronous = {'NORMAL' if journal == WAL else 'EXTRA'}")


def _version(connection: sqlite3.Connection) -> int:
    [(version,)] = connection.execute("PRAGMA user_version")
    names = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
    if (version or names) and not (version > 0 and names >= TABLES):
        if version > 0 and len(names & TABLES) > len(TABLES) // 2:
            raise Unusable(_(Fault.DAMAGED.value))
        raise Unusable(_("the database is another program's, and is left as it is"))
    if version > len(MIGRATIONS):
        raise Unusable(_("the database is from a newer termgames, and is left as it is"))
    return int(version)


def _migrate(connection: sqlite3.Connection) -> None:
    with transaction(connection):
        for migration in MIGRATIONS[_version(connection) :]:  # Another process may have been first.
            for statement in migration:
                connection.execute(statement)
        connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
