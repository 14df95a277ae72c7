"""The connection that writes. A thread of its own does the work, so no frame waits for the disk."""

import sqlite3
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from threading import Thread
from typing import TypeVar

from termgames.files import sync
from termgames.store.connection import open_to_write, retrying, transaction
from termgames.store.faults import FAULTS
from termgames.store.health import Health
from termgames.store.journal import write_lock

T = TypeVar("T")


class Writer:
    def __init__(self, path: str) -> None:
        self._path = path
        self._health = Health(path)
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
        self._health.stop()
        if self._connection:
            with suppress(*FAULTS):
                self._connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
            self._connection.close()

    def _attempt(self, job: Callable[[sqlite3.Connection], T]) -> T:
        if self._connection is None:
            self._connection = open_to_write(self._path)
        self._health.require(self._connection)
        with write_lock(self._path), transaction(self._connection):
            return job(self._connection)
