"""Reads and writes that carry on when the disk lets us down.

Nothing here interrupts a game: a read that fails finds nothing, and a write that fails waits
in a queue. The first fault is kept as one line for the player.
"""

from __future__ import annotations

import os
import sqlite3
import time
from collections.abc import Callable, Hashable, Sequence

from termgames.errors import Failure
from termgames.i18n import _
from termgames.light import TYPE_CHECKING, Any
from termgames.store.connection import (
    FAULTS,
    Unusable,
    explain,
    is_lock,
    open_to_read,
    open_to_write,
    retrying,
    transaction,
)

if TYPE_CHECKING:
    from typing import TypeVar

    T = TypeVar("T")

Job = Callable[[sqlite3.Connection], Any]

FILE_NAME = "termgames.db"
PATIENCE = 3.0  # seconds to wait for a lock, when no frame is waiting for us
BRIEF_PATIENCE = 0.25


class Database:
    def __init__(self, folder: str) -> None:
        self.path = os.path.join(folder, FILE_NAME)
        self.fault = ""
        self.locked = False
        self._connection: sqlite3.Connection | None = None
        self._unusable = False
        self._queue: dict[Hashable, tuple[Job, Callable[[Any], object] | None]] = {}
        self._locked_since: float | None = None
        self._read_patience = PATIENCE / 2  # with WAL, only opening can meet a lock

    def prepare(self) -> None:
        """Create or migrate it now, so that no round has to wait for that."""
        try:
            retrying(self._connect, self._read_patience)
        except FAULTS as error:
            self._note(error)

    def read(self, query: str, values: Sequence[object] = ()) -> list[Any]:
        if self._unusable or not (self._connection or os.path.exists(self.path)):
            return []
        try:
            return retrying(
                lambda: self._connect().execute(query, values).fetchall(), self._read_patience
            )
        except FAULTS as error:
            self._note(error)
            self._read_patience = 0  # one wait is enough to know
            return []

    def write(
        self, key: Hashable, job: Job, done: Callable[[Any], object] | None = None,
        patience: float = 0,
    ) -> None:  # fmt: skip
        """Run `job` in a transaction, now or later, in place of a waiting one with that key."""
        self._queue[key] = job, done
        self.flush(patience)

    def write_now(self, job: Callable[[sqlite3.Connection], T]) -> T:
        """Run `job` in a transaction, or raise Failure."""
        try:
            return self._commit(job, PATIENCE)
        except FAULTS as error:
            raise Failure(explain(error)) from None

    def flush(self, patience: float = 0) -> None:
        self.locked = False
        for key, (job, done) in list(self._queue.items()):
            try:
                result = self._commit(job, patience)
            except sqlite3.IntegrityError:  # the player has been removed meanwhile
                del self._queue[key]
                continue
            except FAULTS as error:
                self._postpone(error, waited=patience)
                return
            del self._queue[key]
            self._locked_since = None
            if done:
                done(result)

    @property
    def all_written(self) -> bool:
        return not self._queue

    def close(self) -> None:
        self.flush(PATIENCE)
        if self._connection:
            self._connection.close()
            self._connection = None

    def back_up(self, path: str) -> None:
        """Write a consistent copy, even while others play."""
        try:
            retrying(lambda: self._connect().execute("VACUUM INTO ?", (path,)), PATIENCE)
        except FAULTS as error:
            raise Failure(f"{path}: {error}") from None

    def _postpone(self, error: Exception, waited: float) -> None:
        if is_lock(error):
            # Brief locks are everyday life when several people play.
            self._locked_since = self._locked_since or time.monotonic() - waited
            self.locked = time.monotonic() - self._locked_since < PATIENCE
        if not self.locked:
            self._note(error)

    def _note(self, error: Exception) -> None:
        self.fault = self.fault or explain(error)
        if isinstance(error, Unusable) or type(error) is sqlite3.DatabaseError:
            self._unusable = True

    def _commit(self, job: Callable[[sqlite3.Connection], T], patience: float) -> T:
        def attempt() -> T:
            with transaction(self._connect()) as connection:
                return job(connection)

        return retrying(attempt, patience)

    def _connect(self) -> sqlite3.Connection:
        if self._unusable:
            raise Unusable(_("the database is damaged, and is left as it is"))
        if self._connection is None:
            os.makedirs(os.path.dirname(self.path), exist_ok=True)
            try:
                self._connection = open_to_write(self.path)
            except sqlite3.OperationalError as error:
                if is_lock(error) or not os.path.exists(self.path):
                    raise
                self._connection = open_to_read(self.path)
                if self._connection is None:
                    raise
                self._note(error)
        return self._connection
