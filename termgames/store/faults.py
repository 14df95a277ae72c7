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


# These are SQLite's own words. Python gives an error's number only from 3.11 on.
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
        return Fault.DISK if error.errno in (errno.ENOSPC, errno.EDQUOT) else Fault.READ_ONLY
    return _FAULTS_BY_WORDS.get(str(error), Fault.DAMAGED)


def cause(error: Exception) -> str:
    if isinstance(error, Unusable):
        return str(error)
    if isinstance(error, OSError) and classify(error) is Fault.READ_ONLY:
        return _("the data folder is unusable ({cause})", cause=cause_of(error))
    return _(classify(error).value)


def explain(error: Exception) -> str:
    return _("Not saving: {cause}", cause=cause(error))
