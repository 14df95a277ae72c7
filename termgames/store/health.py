"""Finding damage before writing could make it worse, at a cost that does not grow with the data.

A small database is read whole before each run's first write. A large one is read whole once a
day, beside the game. Meanwhile SQLite checks each page that it reads, and damage in any of them
ends the transaction before anything is written.
"""

import os
import sqlite3
import time
from contextlib import suppress
from threading import Thread

from termgames.errors import Failure
from termgames.files import write_file
from termgames.store.connection import check_whole, open_to_write
from termgames.store.faults import FAULTS, Fault, classify

SMALL_BYTES = 2**20
CHECK_EVERY_SECONDS = 24 * 3600


class Health:
    def __init__(self, path: str) -> None:
        self._path = path
        # This file's time is that of the last whole check. It is empty unless that found damage.
        self._note = f"{path}.checked"
        self._has_checked = False
        self._damage: Exception | None = None
        self._check: tuple[Thread, sqlite3.Connection] | None = None

    def require(self, connection: sqlite3.Connection) -> None:
        """Raise an error if the database is known to be damaged."""
        if self._damage:
            raise self._damage
        if self._has_checked:
            return
        checked_at, was_damaged = 0.0, False
        with suppress(OSError):
            checked_at, was_damaged = os.path.getmtime(self._note), os.path.getsize(self._note) > 0
        if was_damaged or os.path.getsize(self._path) <= SMALL_BYTES:
            check_whole(connection)
            if was_damaged:
                self._write_note("")
        else:
            _read_both_ends(connection)
            if abs(time.time() - checked_at) > CHECK_EVERY_SECONDS:
                self._write_note("")
                own = open_to_write(self._path)
                self._check = Thread(target=self._check_whole, args=[own], daemon=True), own
                self._check[0].start()
        self._has_checked = True

    def stop(self) -> None:
        """End the check that runs beside the game, if there is one."""
        if self._check:
            thread, connection = self._check
            while thread.is_alive():
                connection.interrupt()
                thread.join(0.01)
            connection.close()

    def _check_whole(self, connection: sqlite3.Connection) -> None:
        try:
            check_whole(connection)
        except FAULTS as error:
            if classify(error) is Fault.DAMAGED:
                self._write_note("damaged")
                self._damage = error

    def _write_note(self, text: str) -> None:
        with suppress(Failure):
            write_file(self._note, text)


def _read_both_ends(connection: sqlite3.Connection) -> None:
    """Read the first and the last row of each table, which is where most writes go."""
    for (table,) in connection.execute(
        "SELECT name FROM sqlite_master WHERE type = 'table'"
    ).fetchall():
        for order in "ASC", "DESC":
            name = table.replace('"', '""')
            connection.execute(f'SELECT * FROM "{name}" ORDER BY rowid {order} LIMIT 1').fetchall()
