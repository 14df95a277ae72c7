"""Reads and writes that carry on when the disk lets us down.

Nothing here interrupts a game: a read that fails finds nothing, and a write that fails waits
in a queue. The first fault is kept as one line for the player.
"""

import os
import sqlite3
import time
from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeVar

from termgames.errors import Failure
from termgames.i18n import _
from termgames.store.connection import (
    open_to_read,
    open_to_write,
    retrying,
    transaction,
)
from termgames.store.faults import FAULTS, Fault, Unusable, cause, classify, explain

if TYPE_CHECKING:
    from termgames.store.health import Health

T = TypeVar("T")
Job = Callable[[sqlite3.Connection], Any]

Parameters = Sequence[object] | Mapping[str, object]
FILE_NAME = "termgames.db"
TIMEOUT = 3.0  # A lock is waited for this many seconds, when no frame is waiting for us.
BRIEF_TIMEOUT = 0.25
RETRY_SOON_MS, RETRY_LATER_MS = 100, 1000


class Database:
    """The SQLite file, opened when it is first needed."""

    def __init__(self, folder: str) -> None:
        self.path = os.path.join(folder, FILE_NAME)
        self.fault = ""
        self.has_damaged_rows = False
        self._connection: sqlite3.Connection | None = None
        self._copy: sqlite3.Connection | None = None  # Reads use this while there is no connection.
        self._unusable = ""  # This says why the database must be left alone, once it must.
        self._health: Health | None = None
        self._queue: dict[Hashable, tuple[Job, Callable[[Any], object] | None]] = {}
        self._failing_since: float | None = None
        self._read_timeout = TIMEOUT / 2

    def prepare(self, to_write: bool = False) -> None:
        """Create, migrate or check it now, so that no running round has to wait for that."""
        try:
            retrying(self._writable if to_write else self.connect, self._read_timeout)
        except FAULTS as error:
            self._note(error)

    def can_write(self) -> bool:
        """Whether a write would succeed now, or after a brief wait."""
        with suppress(*FAULTS):
            return self._commit(lambda sql: True, BRIEF_TIMEOUT * 4)
        return False

    def read(self, query: str, values: Parameters = ()) -> list[Any]:
        if self._unusable or not (self._connection or os.path.exists(self.path)):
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
        self, key: Hashable, job: Job, done: Callable[[Any], object] | None = None,
        timeout: float = 0,
    ) -> None:  # fmt: skip
        """Run `job` in a transaction, now or later, in place of a waiting one with that key."""
        self._queue[key] = job, done
        self.flush(timeout)

    def write_now(self, job: Callable[[sqlite3.Connection], T]) -> T:
        """Run `job` in a transaction, or raise Failure."""
        try:
            return self._commit(job, TIMEOUT)
        except FAULTS as error:
            raise Failure(explain(error)) from None

    def flush(self, timeout: float = 0) -> None:
        for key, (job, done) in list(self._queue.items()):
            try:
                result = self._commit(job, timeout)
            except sqlite3.IntegrityError:  # The player has been removed meanwhile.
                del self._queue[key]
                continue
            except FAULTS as error:
                self._failing_since = self._failing_since or time.monotonic() - timeout
                # Brief locks are everyday life when several people play.
                if classify(error) is not Fault.LOCKED or self._fails_for_long:
                    self._note(error)
                return
            del self._queue[key]
            self._failing_since = None
            if done:
                done(result)

    @property
    def retry_ms(self) -> int | None:
        """How soon `flush` is worth calling again."""
        if self._unusable or not self._queue:
            return None
        return RETRY_LATER_MS if self._fails_for_long else RETRY_SOON_MS

    def is_waiting(self, key: Hashable) -> bool:
        return key in self._queue

    def close(self) -> None:
        self.flush(TIMEOUT)
        for connection in filter(None, (self._connection, self._copy)):
            connection.close()
        self._connection = self._copy = None

    @property
    def _fails_for_long(self) -> bool:
        return bool(self._failing_since and time.monotonic() - self._failing_since >= TIMEOUT)

    def _note(self, error: Exception) -> None:
        self.fault = self.fault or explain(error)
        if classify(error) is Fault.DAMAGED:
            self._unusable = cause(error)

    def _commit(self, job: Callable[[sqlite3.Connection], T], timeout: float) -> T:
        def attempt() -> T:
            with transaction(self._writable()) as connection:
                return job(connection)

        return retrying(attempt, timeout)

    def _writable(self) -> sqlite3.Connection:
        from termgames.store.health import Health  # The menu starts without writing.

        connection = self.connect()
        self._health = self._health or Health(self.path)
        self._health.require(connection)
        return connection

    def _readable(self) -> sqlite3.Connection:
        try:
            return self._connection or self._copy or self.connect()
        except sqlite3.OperationalError as error:
            if classify(error) in (Fault.DISK, Fault.READ_ONLY):
                self._copy = open_to_read(self.path)
            if self._copy is None:
                raise
            self._note(error)
            return self._copy

    def connect(self) -> sqlite3.Connection:
        """The open connection. Unlike the other methods, this raises SQLite's errors."""
        if self._unusable:
            raise Unusable(self._unusable)
        if self._connection is None:
            os.makedirs(os.path.dirname(self.path), exist_ok=True)
            self._connection = open_to_write(self.path)
        return self._connection
