"""Making sense of SQLite's errors."""

import errno
import sqlite3
from enum import Enum

from termgames.files import cause_of
from termgames.i18n import N_, _


class Unusable(Exception):
    """A database that this version must leave alone."""


FAULTS = sqlite3.Error, OSError, Unusable


class Fault(Enum):
    LOCKED = N_("the database is locked")
    DISK = N_("the disk is full or failing")
    READ_ONLY = N_("the data folder is read-only")
    DAMAGED = N_("the database is damaged, and is left as it is")


# These are SQLite's primary result codes, each with the words that stand for it in Python 3.10.
_CODES = (
    (3, "access permission denied", Fault.READ_ONLY),
    (5, "database is locked", Fault.LOCKED),
    (6, "database table is locked", Fault.LOCKED),
    (8, "attempt to write a readonly database", Fault.READ_ONLY),
    (9, "interrupted", Fault.LOCKED),
    (10, "disk I/O error", Fault.DISK),
    (13, "database or disk is full", Fault.DISK),
    (14, "unable to open database file", Fault.READ_ONLY),
    (15, "locking protocol", Fault.DISK),
)


def classify(error: Exception) -> Fault:
    if isinstance(error, BlockingIOError):
        return Fault.LOCKED
    if isinstance(error, OSError):
        return Fault.DISK if error.errno in (errno.ENOSPC, errno.EDQUOT) else Fault.READ_ONLY
    extended = getattr(error, "sqlite_errorcode", None)
    for code, words, fault in _CODES:
        if str(error) == words if extended is None else extended & 0xFF == code:
            return fault
    return Fault.DAMAGED


def cause(error: Exception) -> str:
    if isinstance(error, Unusable):
        return str(error)
    if isinstance(error, OSError) and classify(error) is Fault.READ_ONLY:
        return _("the data folder is unusable ({cause})", cause=cause_of(error))
    return _(classify(error).value)


def explain(error: Exception) -> str:
    return _("Not saving: {cause}", cause=cause(error))
