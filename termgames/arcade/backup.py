"""A whole arcade in one file: its database, its host key, its door code and its levels."""

import os
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from termgames.errors import Failure
from termgames.files import cause_of, whole_file
from termgames.i18n import _
from termgames.session import Session
from termgames.store import backups
from termgames.store.database import Database
from termgames.store.friends import is_arcade
from termgames.ui.full_screen import level_folders
from termgames.ui.streams import tell

_HOST_KEY = "serve/host_key"
_OF_SERVE = _HOST_KEY, f"{_HOST_KEY}.pub", "serve/door-code"


def back_up(session: Session, path: str) -> None:
    home = Path(session.library.home)
    levels = [file for folder in level_folders(session) for file in Path(folder).glob("*")]
    files = {}
    for file in *(home / name for name in _OF_SERVE), *levels:
        try:
            if file.is_file():
                files[file.relative_to(home).as_posix()] = file.read_bytes()
        except OSError as error:
            raise Failure(f"{file}: {cause_of(error)}") from None
    backups.back_up(session.database, path, files)


def restore(session: Session, path: str, report: Callable[[str], None]) -> None:
    """Put a backup in place. Each thing that is put aside or passed over is reported at once."""
    files, kept = backups.restore(session.database, path)
    if kept:
        report(_("The database that it replaces is kept as {path}", path=kept))
    folders = set(map(Path, level_folders(session)))
    for name, content in files.items():
        file = Path(session.library.home, name)
        if name not in _OF_SERVE and (file.parent not in folders or file.name == ".."):
            report(_("{file} was skipped, as no part of an arcade", file=name))
        elif aside := _put(file, content):
            report(_("The file that it replaces is kept as {path}", path=aside))
    with closing(Database(session.library.home)) as restored:
        has_visitors = is_arcade(restored)
    if has_visitors and not Path(session.library.home, _HOST_KEY).exists():
        tell([_("It has no host key. If you had one, copy serve/host_key from the old folder.")])


def _put(file: Path, content: bytes) -> Path | None:
    """Write a private file. Returns where a different one of that name is kept."""
    aside = None
    try:
        file.parent.mkdir(0o700, exist_ok=True)
        if file.exists():
            if file.read_bytes() == content:
                return None
            aside = file.rename(f"{file}.{os.urandom(3).hex()}")
    except OSError as error:
        raise Failure(f"{file}: {cause_of(error)}") from None
    with whole_file(str(file), overwrite=True) as draft:
        os.chmod(draft, 0o600)
        Path(draft).write_bytes(content)
    return aside
