"""Rounds, settings and tallies that the database would not take, kept as files until it does."""

import json
import os
import stat
import sys
from collections.abc import Hashable, Iterator
from contextlib import suppress
from functools import partial
from itertools import count
from zlib import crc32

from termgames.errors import Failure
from termgames.files import write_file
from termgames.store.database import BRIEF_TIMEOUT, Database, Job

_SHARED_PREFIX = "termgames-unsaved-"
_file_numbers = count()
# Version 2.0.0 wrote these fields under other names.
_RENAMED = {
    "standing": "visibility",
    "retry_standing": "retry_visibility",
    "beat_people": "won_against_people",
}


def close(database: Database) -> list[str | None]:
    """Close a database, and keep in files what it would not take.

    Returns their paths, with None for each that could not be written anywhere.
    """
    database.flush(BRIEF_TIMEOUT)
    # The files come before the long wait, in which a hang-up may end in a kill.
    paths = spill(database)
    database.close()
    for key in paths.keys() - database.waiting.keys():
        if path := paths.pop(key):
            _remove(path)
    return list(paths.values())


def spill(database: Database) -> dict[Hashable, str | None]:
    """Write to a file each waiting job that is plain data, and has none yet."""
    return {
        key: _write(job._asdict(), database)
        for key, job in database.waiting.items()
        if hasattr(job, "_asdict") and not (isinstance(key, str) and os.path.isabs(key))
    }


def recover(database: Database) -> list[str]:
    """Store what was left in files, the oldest first. Returns the paths that cannot be read.

    A file goes only once its content is in, and storing that twice changes nothing.
    """
    unreadable = []
    for _time, path in sorted(file for each in _folders_to_read(database) for file in _files(each)):
        if job := _read(path):
            database.write(path, job, partial(_remove, path), BRIEF_TIMEOUT, is_durable=True)
        elif os.path.exists(path):  # Another process may have taken it in meanwhile.
            unreadable.append(path)
    return unreadable


def folder_in(home: str) -> str:
    return os.path.join(home, "unsaved")


def _write(fields: object, database: Database) -> str | None:
    for folder in _folders(database):
        with suppress(OSError, Failure):
            os.makedirs(folder, 0o700, exist_ok=True)
            if _is_ours(folder):
                # Files of one instant are read in the order of their names.
                name = f"{next(_file_numbers):06}-{os.urandom(8).hex()}.json"
                path = os.path.join(folder, name)
                write_file(path, json.dumps(fields))
                return path
    return None


def _folders(database: Database) -> list[str]:
    """Where a round may be written: in the data folder, or else in the temporary one."""
    temporary = os.environ.get("TMPDIR") or os.environ.get("TEMP") or "/var/tmp"
    return [folder_in(os.path.dirname(database.path)), _under(temporary, database)]


def _folders_to_read(database: Database) -> list[str]:
    """Those folders, and the others that version 2.0.0 may have left a round in."""
    older = os.environ.get("TEMP"), "/var/tmp", "/tmp", "/dev/shm", os.path.expanduser("~")
    folders = *_folders(database), *(_under(place, database) for place in older if place)
    return list(dict.fromkeys(folders))


def _under(place: str, database: Database) -> str:
    """The folder in a shared place that belongs to this data folder and this account."""
    name = f"{_SHARED_PREFIX}{crc32(os.fsencode(os.path.dirname(database.path))):08x}"
    if sys.platform != "win32":
        name += f"-{os.getuid()}"
    return os.path.join(place, name)


def _is_ours(folder: str) -> bool:
    """Whether a folder is this account's alone.

    Anybody can make one in /tmp, to plant scores or to read ours.
    """
    status = os.lstat(folder)
    if sys.platform != "win32" and (status.st_uid != os.getuid() or status.st_mode & 0o022):
        return False
    return stat.S_ISDIR(status.st_mode)


def _files(folder: str) -> Iterator[tuple[float, str]]:
    """The path of each file in a folder, after the time at which it was written."""
    with suppress(OSError):
        if not _is_ours(folder):
            return
        for name in os.listdir(folder):
            if name.endswith(".json"):
                path = os.path.join(folder, name)
                yield os.path.getmtime(path), path


def _read(path: str) -> Job[object] | None:
    # Most starts find no file, and so need not load the code that writes rounds.
    from msgspec import convert

    from termgames.store.challenges import ChallengeResult
    from termgames.store.saving import Save
    from termgames.store.settings import SettingChange

    with suppress(OSError, AttributeError, LookupError, ValueError), open(path, "rb") as file:
        fields = {_RENAMED.get(name, name): value for name, value in json.load(file).items()}
        if "token" not in fields:
            values = list(fields.values())
            is_setting = "value" in fields
            if is_setting:
                return convert(values, SettingChange)
            return convert(values, ChallengeResult)
        # The round counts as new, since the database may have been replaced meanwhile.
        fields = {**Save._field_defaults, **fields, "is_new": True}
        return convert([fields[name] for name in Save._fields], Save)
    return None


def _remove(path: str, _receipt: object = None) -> None:
    with suppress(OSError):
        os.remove(path)
        folder = os.path.dirname(path)
        if os.path.basename(folder).startswith(_SHARED_PREFIX):
            os.rmdir(folder)  # Nothing of ours stays in a shared place.
