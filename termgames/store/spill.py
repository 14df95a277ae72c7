"""Rounds that the database would not take before the program ended, kept as files until it does."""

import json
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from zlib import crc32

from termgames.engine.record import Record
from termgames.store.database import Database
from termgames.store.saving import Save, Standing


def spill(save: Save, database: Database) -> str | None:
    """Returns the file; None if none could be written."""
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


def take_in(database: Database) -> None:
    """A file goes only once its round is in. Taking one in twice changes nothing."""
    found = [(_read(path), path) for folder in _folders(database) for path in _files(folder)]
    for _time, path, save in sorted((save.time, path, save) for save, path in found if save):
        database.write(path, save.write, done=partial(_remove, path))


def _folders(database: Database) -> list[str]:
    """On as many different disks as we can think of."""
    home = os.path.dirname(database.path)
    name = f"termgames-unsaved-{crc32(os.fsencode(home)):08x}"
    places = [os.environ.get("TMPDIR"), os.environ.get("TEMP")]
    if sys.platform != "win32":
        name += f"-{os.getuid()}"
        places += "/var/tmp", "/tmp", "/dev/shm"
    places.append(os.path.expanduser("~"))
    elsewhere = (os.path.join(place, name) for place in dict.fromkeys(places) if place)
    return [os.path.join(home, "unsaved"), *elsewhere]


def _is_ours(folder: str) -> bool:
    """Anybody can make a folder in /tmp, to plant scores or to read ours."""
    status = os.lstat(folder)
    if sys.platform != "win32" and (status.st_uid != os.getuid() or status.st_mode & 0o022):
        return False
    return stat.S_ISDIR(status.st_mode)


def _files(folder: str) -> Iterator[str]:
    with suppress(OSError):
        if _is_ours(folder):
            yield from (os.path.join(folder, name) for name in os.listdir(folder))


def _read(path: str) -> Save | None:
    with suppress(OSError, TypeError, ValueError), open(path, encoding="ascii") as file:
        save = Save(**json.load(file))
        return save._replace(
            is_new=True,  # the database may have been replaced since
            time=float(save.time),
            record=Record.from_json(save.record),
            standing=Standing(save.standing),
            retry_standing=Standing(save.retry_standing),
        )
    return None


def _remove(path: str, _receipt: object = None) -> None:
    with suppress(OSError):
        os.remove(path)
        os.rmdir(os.path.dirname(path))
