"""Reads and writes that carry on when the disk lets us down.

Nothing here interrupts a game: a read that fails finds nothing, and a write that fails waits
in a queue. The first fault is kept as one line for the player.
"""

from __future__ import annotations

import os
import sqlite3
import time
from collections import deque
from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from threading import Thread
from typing import Any, NamedTuple, Protocol, TypeVar

from termgames.errors import StoreFailure
from termgames.files import sync
from termgames.i18n import _
from termgames.store.connection import (
    FAULTS,
    Fault,
    Unusable,
    cause,
    check_whole,
    classify,
    explain,
    open_to_read,
    open_to_write,
    retrying,
    transaction,
    write_lock,
)

T = TypeVar("T")


SMALL_BYTES = 2**20
CHECK_EVERY_SECONDS = 24 * 3600


class Writer:
    """The connection that writes. A thread of its own does the work, so no frame waits for it."""

    def __init__(self, path: str) -> None:
        self._path = path
        self._has_checked = False
        self._connection: sqlite3.Connection | None = None
        self._thread: Thread | None = None
        self.reports: deque[Callable[[], object]] = deque()  # The main thread is to call these.

    def start(self, work: Callable[[], None]) -> None:
        self._thread = Thread(target=work, daemon=True)
        self._thread.start()

    def wait(self, seconds: float | None) -> bool:
        """Wait for the thread, for that long at most. Returns whether it has finished."""
        if self._thread:
            self._thread.join(seconds)
        return not (self._thread and self._thread.is_alive())

    def commit(self, job: Callable[[sqlite3.Connection], T], timeout: float) -> T:
        """Run a job in a transaction, and wait that long for a lock. Raises one of FAULTS."""
        return retrying(partial(self._attempt, job), timeout)

    def make_durable(self) -> None:
        """Have all commits so far survive a power cut. Nobody waits for it, until the exit."""

        def sync_wal() -> None:
            with suppress(OSError):  # With a rollback journal, every commit is synced already.
                sync(f"{self._path}-wal")

        Thread(target=sync_wal, daemon=False).start()

    def close(self) -> None:
        """Close the connection, and leave all that it wrote in the database's own file."""
        if self._connection:
            with suppress(*FAULTS):
                self._connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
            self._connection.close()

    def _attempt(self, job: Callable[[sqlite3.Connection], T]) -> T:
        if self._connection is None:
            self._connection = open_to_write(self._path)
        if not self._has_checked:
            self._check(self._connection)
        with write_lock(self._path), transaction(self._connection):
            return job(self._connection)

    def _check(self, connection: sqlite3.Connection) -> None:
        """Look for damage before writing could make it worse: in a large database, once a day."""
        note = f"{self._path}.checked"  # The note's time is that of the last check.
        checked_at = 0.0
        is_small = os.path.getsize(self._path) <= SMALL_BYTES
        with suppress(OSError):
            checked_at = 0 if os.path.getsize(note) else os.path.getmtime(note)
        if is_small or abs(time.time() - checked_at) > CHECK_EVERY_SECONDS:
            check_whole(connection)
            if not is_small:
                with suppress(OSError):
                    open(note, "w").close()
        self._has_checked = True


T_co = TypeVar("T_co", covariant=True)
Cell = Any  # SQLite has no type for a column that a type checker could read.
Parameters = Sequence[object] | Mapping[str, object]

FILE_NAME = "termgames.db"
TIMEOUT = 3.0  # A lock is waited for this many seconds, when no frame is waiting for us.
BRIEF_TIMEOUT = 0.1  # A screen that shows what has just been written waits this long for it.
RETRY_SOON_MS = 100
RETRY_LATER_MS = 1000


def files_of_database(folder: str) -> list[str]:
    """The files that using an open database needs. Those that it would make later are made now."""
    path = os.path.join(folder, FILE_NAME)
    with suppress(OSError):
        open(f"{path}.lock", "ab").close()
        if not os.path.exists(f"{path}-wal"):
            open(f"{path}-journal", "ab").close()
        with open(f"{path}.checked", "x") as note:
            note.write("never")
    suffixes = "", "-wal", "-shm", "-journal", ".lock", ".checked", ".disk"
    return [path + suffix for suffix in suffixes]


class Job(Protocol[T_co]):
    """What is done in one transaction."""

    def __call__(self, sql: sqlite3.Connection, /) -> T_co: ...


class _Write(NamedTuple):
    job: Job[object]
    done: Callable[[Cell], object] | None
    is_durable: bool


class Database:
    """The SQLite file, opened when it is first needed."""

    def __init__(self, folder: str) -> None:
        self.path = os.path.join(folder, FILE_NAME)
        self.fault = ""
        self.has_damaged_rows = False
        self._connection: sqlite3.Connection | None = None
        self._copy: sqlite3.Connection | None = None  # Reads use this while there is no connection.
        self._why_unusable = ""
        self._writer: Writer | None = None
        self._queue: dict[Hashable, _Write] = {}
        self._is_failing = False
        self._read_timeout = TIMEOUT / 2

    def prepare(self) -> None:
        """Create or migrate it now, so that no running round has to wait for that."""
        try:
            retrying(self.connect, self._read_timeout)
        except FAULTS as error:
            self._note(error)

    def check_writable(self) -> None:
        """Raises StoreFailure unless a write succeeds, now or after a brief wait."""
        self.write_now(lambda sql: None)

    def is_closed_to_readers(self) -> bool:
        """Whether a lock hides what is stored, also after a wait. With WAL, none does."""
        if self._why_unusable or not os.path.exists(self.path):
            return False
        try:
            retrying(lambda: self._readable().execute("SELECT 1 FROM host").fetchall(), TIMEOUT)
        except FAULTS as error:
            return classify(error) is Fault.LOCKED
        return False

    def read(self, query: str, values: Parameters = ()) -> list[tuple[Cell, ...]]:
        if self._why_unusable or not (self._connection or os.path.exists(self.path)):
            return []
        try:
            return retrying(
                lambda: self._readable().execute(query, values).fetchall(), self._read_timeout
            )
        except FAULTS as error:
            self._note(error)
            self._read_timeout = 0  # One wait is enough to know.
            return []

    def read_as(self, make: Callable[..., T], query: str, values: Parameters = ()) -> list[T]:
        """Read rows, and turn them into objects.

        One that `make` refuses is left out, and reported.
        """
        made = []
        for row in self.read(query, values):
            try:
                made.append(make(*row))
            except (TypeError, ValueError):
                self.has_damaged_rows = True
                message = _("the database has a damaged row, which is left out: {row}")
                self.fault = self.fault or message.format(row=repr(row[0])[:40])
        return made

    def write(
        self,
        key: Hashable,
        job: Job[T],
        done: Callable[[T], object] | None = None,
        timeout: float = 0,
        is_durable: bool = False,
    ) -> None:
        """Have `job` run in a transaction, in place of a waiting one with that key.

        This waits for it for `timeout` seconds at most. A later `flush` calls `done` with its
        result. Every write survives a killed process, and a durable one a power cut too.
        """
        self._queue[key] = _Write(job, done, is_durable)
        self.flush(timeout)

    def write_now(self, job: Job[T]) -> T:
        """Run `job` in a durable transaction, or raise Failure."""
        try:
            writer = self._idle_writer()
            result = writer.commit(job, TIMEOUT)
        except FAULTS as error:
            raise StoreFailure(explain(error)) from None
        writer.make_durable()
        return result

    def flush(self, timeout: float | None = 0) -> None:
        """Hand the waiting writes to the writer. With no timeout, wait until it has tried them."""
        if self._is_failing and timeout:
            timeout = 0
        if not (self._queue and self._hear_writer(timeout)):
            return
        # The writer's reports may have emptied the queue.
        if self._queue and not self._why_unusable:
            writer = self._own_writer()
            writer.start(partial(self._write_all, writer, dict(self._queue)))
            self._hear_writer(timeout)

    @property
    def retry_ms(self) -> int | None:
        """How soon `flush` is worth calling again."""
        if self._why_unusable or not self._queue:
            return None
        return RETRY_LATER_MS if self._is_failing else RETRY_SOON_MS

    @property
    def waiting(self) -> dict[Hashable, Job[object]]:
        """The jobs that have not been written yet, by their keys."""
        return {key: write.job for key, write in self._queue.items()}

    def close(self) -> None:
        """Write what is waiting, and close the file. It opens again if it is needed."""
        self.flush(None)
        writer = self._writer
        self._writer = None
        with ExitStack() as stack:
            # Two that close at once would each leave it to the other to empty the WAL.
            if writer or self._connection:
                with suppress(OSError):
                    retrying(lambda: stack.enter_context(write_lock(self.path)), TIMEOUT)
            for each in writer, self._connection, self._copy:
                if each:
                    each.close()
        self._connection = None
        self._copy = None

    def _own_writer(self) -> Writer:
        self._writer = self._writer or Writer(self.path)
        return self._writer

    def _idle_writer(self) -> Writer:
        self._hear_writer(None)
        if self._why_unusable:
            raise Unusable(self._why_unusable)
        return self._own_writer()

    def _hear_writer(self, timeout: float | None) -> bool:
        """Take the writer's reports. Returns whether it is free for more work."""
        is_free = not self._writer or self._writer.wait(timeout)
        while self._writer and self._writer.reports:
            self._writer.reports.popleft()()
        return is_free

    def _write_all(self, writer: Writer, writes: dict[Hashable, _Write]) -> None:
        """This runs on the writer's thread, so it only reports what has happened."""
        for key, write in writes.items():
            try:
                result = writer.commit(write.job, 0 if self._is_failing else TIMEOUT)
            except sqlite3.IntegrityError:  # The player has been removed meanwhile.
                writer.reports.append(partial(self._queue.pop, key, None))
                continue
            except Exception as error:
                writer.reports.append(partial(self._failed, error))
                return
            if write.is_durable:
                writer.make_durable()
            writer.reports.append(partial(self._written, key, write, result))

    def _written(self, key: Hashable, write: _Write, result: object) -> None:
        self._is_failing = False
        if self._queue.get(key) is write:
            del self._queue[key]
        if write.done:
            write.done(result)

    def _failed(self, error: Exception) -> None:
        if not isinstance(error, FAULTS):
            raise error
        self._is_failing = True
        self._note(error)

    def _note(self, error: Exception) -> None:
        self.fault = self.fault or explain(error)
        if classify(error) is Fault.DAMAGED:
            self._why_unusable = cause(error)

    def _readable(self) -> sqlite3.Connection:
        try:
            return self._connection or self._copy or self.connect()
        except (sqlite3.OperationalError, OSError) as error:
            if classify(error) in (Fault.DISK, Fault.READ_ONLY):
                self._copy = open_to_read(self.path)
            if self._copy is None:
                raise
            self._note(error)
            return self._copy

    def connect(self) -> sqlite3.Connection:
        """The connection that reads. Unlike the other methods, this raises SQLite's errors."""
        if self._why_unusable:
            raise Unusable(self._why_unusable)
        if self._connection is None:
            self._connection = open_to_write(self.path)
        return self._connection
