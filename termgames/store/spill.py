"""Rounds that the database would not take before the program ended, kept as files until it does."""

import json
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING
from zlib import crc32

from termgames.store.database import Database

if TYPE_CHECKING:
    from termgames.store.saving import Save
# Version 2.0.0 wrote these fields under other names.
_RENAMED = {
    "standing": "visibility",
    "retry_standing": "retry_visibility",
    "beat_people": "won_against_people",
}


def spill(save: "Save", database: Database) -> str | None:
    """Write a round to a file, and return its path; None if none could be written."""
    for folder in _folders(database):
        path = os.path.join(folder, f"{os.urandom(8).hex()}.json")
        try:
            os.makedirs(folder, 0o700, exist_ok=True)
            if _is_ours(folder):
                with open(path, "x", encoding="ascii") as file:
                    json.dump(save._asdict(), file)
                return path
        except OSError:
            _remove(path)
    return None


def recover(database: Database) -> None:
    """Store the rounds that were left in files.

    A file goes only once its round is in, and storing one twice changes nothing.
    """
    found = [(_read(path), path) for each in _folders_to_read(database) for path in _files(each)]
    for _time, path, save in sorted((save.time, path, save) for save, path in found if save):
        database.write(path, save.write, done=partial(_remove, path))


def _folders(database: Database) -> list[str]:
    """Where a round may be written: in the data folder, or else in the temporary one."""
    temporary = os.environ.get("TMPDIR") or os.environ.get("TEMP") or "/var/tmp"
    return [os.path.join(os.path.dirname(database.path), "unsaved"), _under(temporary, database)]


def _folders_to_read(database: Database) -> list[str]:
    """Those folders, and the others that version 2.0.0 may have left a round in."""
    older = os.environ.get("TEMP"), "/var/tmp", "/tmp", "/dev/shm", os.path.expanduser("~")
    folders = *_folders(database), *(_under(place, database) for place in older if place)
    return list(dict.fromkeys(folders))


def _under(place: str, database: Database) -> str:
    """The folder in a shared place that belongs to this data folder and this account."""
    name = f"termgames-unsaved-{crc32(os.fsencode(os.path.dirname(database.path))):08x}"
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


def _files(folder: str) -> Iterator[str]:
    with suppress(OSError):
        if _is_ours(folder):
            yield from (os.path.join(folder, name) for name in os.listdir(folder))


def _read(path: str) -> "Save | None":
    # Most starts find no file, and so need not load the code that writes rounds.
    from termgames.engine.record import Record
    from termgames.store.saving import Save, Visibility

    with (
        suppress(OSError, AttributeError, TypeError, ValueError),
        open(path, encoding="ascii") as file,
    ):
        fields = {_RENAMED.get(name, name): value for name, value in json.load(file).items()}
        save = Save(**{name: fields[name] for name in Save._fields if name in fields})
        return save._replace(
            is_new=True,  # The database may have been replaced since.
            time=float(save.time),
            record=Record.from_json(save.record),
            visibility=Visibility(save.visibility),
            retry_visibility=Visibility(save.retry_visibility),
        )
    return None


def _remove(path: str, _receipt: object = None) -> None:
    with suppress(OSError):
        os.remove(path)
        os.rmdir(os.path.dirname(path))
