"""The connection that writes. A thread of its own does the work, so no frame waits for the disk."""

import os
import sqlite3
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from threading import Thread
from typing import TypeVar

from termgames.errors import Failure
from termgames.files import sync, write_file
from termgames.store.connection import check_whole, open_to_write, retrying, transaction
from termgames.store.faults import FAULTS
from termgames.store.journal import write_lock

T = TypeVar("T")


SMALL_BYTES, CHECK_EVERY_SECONDS = 2**20, 24 * 3600


class Writer:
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
        note = f"{self._path}.checked"  # Its time is that of the last check.
        checked_at = 0.0
        is_small = os.path.getsize(self._path) <= SMALL_BYTES
        with suppress(OSError):
            checked_at = 0 if os.path.getsize(note) else os.path.getmtime(note)
        if is_small or abs(time.time() - checked_at) > CHECK_EVERY_SECONDS:
            check_whole(connection)
            if not is_small:
                with suppress(Failure):
                    write_file(note, "")
        self._has_checked = True
