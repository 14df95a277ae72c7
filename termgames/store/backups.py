"""Copies of the database, and putting one back. A copy may carry files of the data folder too."""

import os
import sqlite3
import time
from collections.abc import Mapping
from contextlib import closing, suppress
from functools import partial
from typing import NamedTuple

from termgames.errors import BadInput, Failure, StoreFailure
from termgames.files import whole_file
from termgames.i18n import _
from termgames.store.connection import (
    FAULTS,
    Fault,
    cause,
    check_whole,
    classify,
    connect,
    open_to_read,
    retrying,
    write_lock,
)
from termgames.store.database import TIMEOUT, Database

Files = Mapping[str, bytes]  # Each file is known by its path within the data folder.


class Restored(NamedTuple):
    files: Files
    kept: str | None  # The database that was replaced is here, if there was one.


def back_up(database: Database, path: str, files: Files | None = None) -> None:
    """Write a consistent copy, even while others play."""
    if not os.path.exists(database.path):
        raise Failure(_("there is no database at {path}", path=database.path))
    try:
        source = retrying(database.connect, TIMEOUT)
    except FAULTS as error:
        raise StoreFailure(cause(error)) from None
    try:
        with whole_file(path, overwrite=False) as draft, closing(connect(draft)) as copy:
            if os.path.isfile(draft):
                os.chmod(draft, 0o600)  # A backup holds the database's secrets.
            source.backup(copy)
            copy.execute("PRAGMA journal_mode = delete")  # The copy is then a single file.
            if files:
                copy.execute("CREATE TABLE backed_up_files (path TEXT, content BLOB)")
                copy.executemany("INSERT INTO backed_up_files VALUES (?, ?)", files.items())
    except sqlite3.Error as error:
        raise Failure(f"{path}: {cause(error)}") from None


def restore(database: Database, path: str) -> Restored:
    """Replace the database with a backup. Putting its files in place is up to the caller."""
    if not os.path.isfile(path) or not os.path.getsize(path) or not (source := open_to_read(path)):
        raise BadInput(_("{file}: not a whole database of this termgames", file=path))
    with closing(source):
        try:
            check_whole(source)
            files = _take_files(source)
        except FAULTS:
            raise BadInput(_("{file}: not a whole database of this termgames", file=path)) from None
        try:
            kept = _put_aside(database)
            with closing(Database(os.path.dirname(database.path))) as fresh:
                retrying(partial(_copy_into, fresh, source), TIMEOUT)
        except FAULTS as error:
            raise StoreFailure(cause(error)) from None
    return Restored(files, kept)


def _take_files(backup: sqlite3.Connection) -> Files:
    backup.execute("CREATE TABLE IF NOT EXISTS backed_up_files (path TEXT, content BLOB)")
    query = "SELECT CAST(path AS TEXT), CAST(content AS BLOB) FROM backed_up_files"
    files = {path or "": content or b"" for path, content in backup.execute(query)}
    backup.execute("DROP TABLE backed_up_files")
    return files


def _copy_into(database: Database, source: sqlite3.Connection) -> None:
    target = database.connect()
    with write_lock(database.path):
        source.backup(target)
        target.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()


def _put_aside(database: Database) -> str | None:
    if not os.path.exists(database.path):
        return None
    kept = f"{database.path}.{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}"
    try:
        check_whole(retrying(database.connect, TIMEOUT))
    except FAULTS as error:
        if classify(error) is not Fault.DAMAGED:
            raise
        # SQLite cannot copy a damaged database, so its files are moved as they are.
        database.close()
        for suffix in "", "-wal", "-shm":
            with suppress(FileNotFoundError):
                os.rename(database.path + suffix, kept + suffix)
    else:
        back_up(database, kept)
    return kept
