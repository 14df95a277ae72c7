"""Which of SQLite's journals the database uses, and the lock that every writer takes.

With the write-ahead log (WAL), readers never wait for a writer, and a commit is cheap. But it is
safe only if one computer has the file, so it is used only on a disk that is known to be local.
Anywhere else the rollback journal is used, which needs no more than working file locks.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from termgames.errors import Failure
from termgames.files import write_file

WAL, ROLLBACK = "wal", "delete"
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
    note, noted = f"{path}.disk", ""
    here = f"{WAL} {os.uname().nodename} {os.stat(path).st_dev}"
    with suppress(OSError), open(note, errors="replace") as file:
        noted = file.read(1000)
    if noted not in (here, ROLLBACK):
        noted = here if file_system_of(path) in _LOCAL_FILE_SYSTEMS else ROLLBACK
        with suppress(Failure):
            write_file(note, noted)
    return WAL if noted == here else ROLLBACK


def file_system_of(path: str) -> str:
    import psutil  # It is slow to import, and a data folder needs it once.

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
