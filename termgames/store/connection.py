"""Opening the SQLite file: its journal, its checks, its migrations and what its errors mean."""

import errno
import os
import sqlite3
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from enum import Enum
from typing import TypeVar

from termgames.errors import Failure
from termgames.files import cause_of, close_to_others, make_data_folder, write_file
from termgames.i18n import N_, _
from termgames.store.schema import MIGRATIONS, TABLES


class Unusable(Exception):
    """A database that this version must leave alone."""


FAULTS = sqlite3.Error, OSError, Unusable


class Fault(Enum):
    LOCKED = N_("the database is locked")
    DISK = N_("the disk is full or failing")
    READ_ONLY = N_("the data folder is read-only")
    DAMAGED = N_("the database is damaged, and is left as it is")


# Errors are told apart by SQLite's own words, as Python gives their numbers only from 3.11 on.
_FAULTS_BY_WORDS = {
    "access permission denied": Fault.READ_ONLY,
    "attempt to write a readonly database": Fault.READ_ONLY,
    "unable to open database file": Fault.READ_ONLY,
    "database is locked": Fault.LOCKED,
    "database table is locked": Fault.LOCKED,
    "database or disk is full": Fault.DISK,
    "disk I/O error": Fault.DISK,
    "locking protocol": Fault.DISK,
}


def classify(error: Exception) -> Fault:
    if isinstance(error, BlockingIOError):
        return Fault.LOCKED
    if isinstance(error, OSError):
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            return Fault.DISK
        return Fault.READ_ONLY
    return _FAULTS_BY_WORDS.get(str(error), Fault.DAMAGED)


def cause(error: Exception) -> str:
    if isinstance(error, Unusable):
        return str(error)
    if isinstance(error, OSError) and classify(error) is Fault.READ_ONLY:
        return _("the data folder is unusable ({cause})", cause=cause_of(error))
    return _(classify(error).value)


def explain(error: Exception) -> str:
    return _("Not saving: {cause}", cause=cause(error))


# Which of SQLite's journals the database uses, and the lock that every writer takes. With the
# write-ahead log (WAL), readers never wait for a writer, and a commit is cheap. But it is safe only
# if one computer has the file, so it is used only on a disk that is known to be local. Anywhere
# else the rollback journal is used, which needs no more than working file locks.
WAL = "wal"
ROLLBACK = "delete"
_LOCAL_FILE_SYSTEMS = {
    "apfs", "bcachefs", "btrfs", "ext2", "ext3", "ext4", "f2fs", "hfs", "overlay", "tmpfs", "xfs",
    "zfs",
}  # fmt: skip


def journal_for(path: str) -> str:
    """The journal for a database. A note beside it keeps the answer, which is slow to find.

    Once any computer has needed the rollback journal, all use it, also the one that serves the
    folder from a local disk.
    """
    if sys.platform == "win32":  # Only an arcade has enough writers to need WAL.
        return ROLLBACK
    note = f"{path}.disk"
    noted = ""
    here = f"{WAL} {os.uname().nodename} {os.stat(path).st_dev}"
    with suppress(OSError), open(note, errors="replace") as file:
        noted = file.read(1000)
    if noted not in (here, ROLLBACK):
        noted = here if file_system_of(path) in _LOCAL_FILE_SYSTEMS else ROLLBACK
        with suppress(Failure):
            write_file(note, noted)
    return WAL if noted == here else ROLLBACK


def file_system_of(path: str) -> str:
    import psutil  # Loading psutil is slow, and a data folder needs it once.

    kinds = {os.path.join(m.mountpoint, ""): m.fstype for m in psutil.disk_partitions(all=True)}
    return kinds.get(max(filter(os.path.realpath(path).startswith, kinds), key=len, default=""), "")


@contextmanager
def write_lock(path: str) -> Iterator[None]:
    """Hold the lock for writing to a database. Raises BlockingIOError if another has it.

    SQLite's own lock is not enough. Up to version 3.51.2, one connection can copy the WAL into
    the database while another starts the WAL afresh, which drops commits.
    """
    if sys.platform == "win32":
        yield
        return
    import fcntl

    with open(f"{path}.lock", "ab") as file:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        yield


T = TypeVar("T")

LONGEST_PAUSE = 0.03
OLDEST_SQLITE = 3, 12, 0  # No earlier version can sync a journal's removal.
_WITHOUT_LOCKS = f"mode=ro&vfs={'win32' if sys.platform == 'win32' else 'unix'}-none"


def open_to_write(path: str) -> sqlite3.Connection:
    """Open a database, which is made or migrated if it needs that."""
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        message = _("this Python has SQLite {version}, and {oldest} or later is needed")
        oldest = ".".join(map(str, OLDEST_SQLITE))
        raise Unusable(message.format(version=sqlite3.sqlite_version, oldest=oldest))
    folder, name = os.path.split(path)
    make_data_folder(folder)
    journal = journal_for(path) if os.path.exists(path) else None  # The first write chooses.
    if journal == ROLLBACK:
        # Only a connection that has the file to itself can leave WAL without sharing its memory.
        with closing(connect(path)) as alone:
            alone.execute("PRAGMA locking_mode = EXCLUSIVE")
            _prepare(alone, path, journal)
    connection = connect(path)
    # The database holds the secret behind signatures. SQLite gives a new journal the same mode.
    close_to_others(folder, [name, f"{name}-wal", f"{name}-shm"])
    try:
        _prepare(connection, path, journal)
    except BaseException:
        connection.close()
        raise
    return connection


def open_to_read(path: str) -> sqlite3.Connection | None:
    """Copy a database into memory, so that its scores can be shown where nothing can be written."""
    from pathlib import Path  # Loading pathlib is slow, and few runs need it.

    # An immutable database needs no locks or shared memory, but its -wal file is ignored.
    has_wal = os.path.exists(f"{path}-wal")
    uri = f"{Path(path).absolute().as_uri()}?{_WITHOUT_LOCKS if has_wal else 'immutable=1'}"
    copy = connect(":memory:")
    with suppress(sqlite3.Error, Unusable):
        with closing(connect(uri)) as original:
            original.execute("PRAGMA locking_mode = EXCLUSIVE")  # SQLite then needs no -shm file.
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
    pause = 0.002
    while True:
        try:
            return attempt()
        except (sqlite3.OperationalError, BlockingIOError) as error:
            if classify(error) is not Fault.LOCKED or time.monotonic() >= give_up:
                raise
        # If a hundred writers all tried at every moment, they would starve the one with the lock.
        time.sleep(pause)
        pause = min(1.5 * pause, LONGEST_PAUSE)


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
    if journal == ROLLBACK and os.path.exists(os.path.join(os.path.dirname(path), "serve")):
        # An arcade's journal is emptied and not deleted, as a confined game cannot make a new one.
        connection.execute("PRAGMA journal_mode = truncate").fetchall()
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
