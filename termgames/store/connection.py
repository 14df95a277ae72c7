"""Opening, checking and migrating the SQLite file."""

import os
import sqlite3
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from typing import TypeVar

from termgames.files import is_on_network
from termgames.i18n import _
from termgames.store.faults import Fault, Unusable, classify
from termgames.store.schema import MIGRATIONS, TABLES

T = TypeVar("T")

OLDEST_SQLITE = 3, 9, 0  # This is the first with indexes on expressions.


_WITHOUT_LOCKS = f"mode=ro&vfs={'win32' if sys.platform == 'win32' else 'unix'}-none"


def open_to_write(path: str) -> sqlite3.Connection:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        message = _("this Python has SQLite {version}, and {oldest} or later is needed")
        oldest = ".".join(map(str, OLDEST_SQLITE))
        raise Unusable(message.format(version=sqlite3.sqlite_version, oldest=oldest))
    try:
        # Two machines cannot share WAL's memory, yet NFS does not refuse it.
        return _open(path, "delete" if is_on_network(os.path.dirname(path)) else "wal")
    except sqlite3.OperationalError as error:
        if classify(error) not in (Fault.DISK, Fault.READ_ONLY):
            raise
    # WAL needs shared memory, which a folder may refuse. Only a connection that has
    # the file to itself can leave WAL without it.
    with closing(_connect(path)) as alone:
        alone.execute("PRAGMA locking_mode = EXCLUSIVE")
        _set_journal(alone, "delete")
    return _open(path, "delete")


def open_to_read(path: str) -> sqlite3.Connection | None:
    """Copy a database into memory, so that its scores can be shown where nothing can be written."""
    from pathlib import Path  # It is slow to import, and few runs need it.

    # An immutable database needs no locks or shared memory, but its -wal file is ignored.
    has_wal = os.path.exists(f"{path}-wal")
    uri = f"{Path(path).absolute().as_uri()}?{_WITHOUT_LOCKS if has_wal else 'immutable=1'}"
    copy = _connect(":memory:")
    with suppress(sqlite3.Error, Unusable):
        with closing(sqlite3.connect(uri, uri=True)) as original:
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


def transaction(connection: sqlite3.Connection) -> sqlite3.Connection:
    """Begin a transaction, for a `with` block to commit or roll back."""
    connection.execute("BEGIN IMMEDIATE")
    return connection


def retrying(attempt: Callable[[], T], timeout: float) -> T:
    # SQLite's own busy timeout does not cover every lock, such as the switch to WAL.
    give_up = time.monotonic() + timeout
    while True:
        try:
            return attempt()
        except sqlite3.OperationalError as error:
            if classify(error) is not Fault.LOCKED or time.monotonic() >= give_up:
                raise
        time.sleep(0.002)


def _connect(path: str) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=0, isolation_level=None)
    connection.text_factory = lambda data: data.decode(errors="replace")
    return connection


def _open(path: str, journal: str) -> sqlite3.Connection:
    connection = _connect(path)
    try:
        # The cache is 128 KiB, so that memory does not grow with play.
        connection.execute("PRAGMA cache_size = -128")
        version = _set_journal(connection, journal)
        # With WAL, a commit then needs no fsync and still survives a killed process.
        connection.execute(f"PRAGMA synchronous = {'NORMAL' if journal == 'wal' else 'FULL'}")
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA cell_size_check = ON")  # Each page is checked as it is read.
        if version < len(MIGRATIONS):
            check_whole(connection)
            _migrate(connection)
        else:
            with _unless_locked(), transaction(connection):
                pass  # This proves that the journal can be written.
    except BaseException:
        connection.close()
        raise
    return connection


@contextmanager
def _unless_locked() -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        if classify(error) is not Fault.LOCKED:
            raise


def _set_journal(connection: sqlite3.Connection, journal: str) -> int:
    """Switch to a kind of journal, if this is a database of ours. Returns the schema's version."""
    # Without this, another process could migrate between the two reads.
    connection.execute("BEGIN")
    with connection:
        version = _version(connection)
    if connection.execute("PRAGMA journal_mode").fetchall() != [(journal,)]:
        check_whole(connection)
        connection.execute(f"PRAGMA journal_mode = {journal}").fetchall()
    return version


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
