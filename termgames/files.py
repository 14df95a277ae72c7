"""Reading files however an editor saved them, and writing files whole."""

import errno
import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from termgames.errors import BadInput, Failure
from termgames.i18n import N_, _

Lines = list[tuple[int, str]]  # Each line comes with its number.

_ENCODINGS = [
    "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be", "cp1252",
]  # fmt: skip
_CAUSES = {
    errno.ENOENT: N_("no such file or folder"),
    errno.EISDIR: N_("this is a folder"),
    errno.EACCES: N_("permission denied"),
    errno.ENOSPC: N_("the disk is full"),
    errno.EADDRINUSE: N_("the port is in use"),
    errno.EADDRNOTAVAIL: N_("that is not an address of this computer"),
    errno.EEXIST: N_("the file already exists"),
}


class Library(NamedTuple):
    """Where a named level or map may come from."""

    home: str
    allow_paths: bool = False


class BadLine(Exception):
    def __init__(self, number: int, cause: str) -> None:
        self.number = number
        self.cause = cause

    def in_file(self, name: str) -> BadInput:
        return BadInput(
            _("{file}, line {line}: {cause}", file=name, line=self.number, cause=self.cause)
        )


def data_folder() -> str:
    """Where everything is stored. docs/reference.md lists the folder for each system."""
    if home := os.environ.get("TERMGAMES_HOME"):
        return os.path.abspath(os.path.expanduser(home))
    # platformdirs does this too, but importing it would add a sixth to the time of every start.
    under_xdg = os.path.join(os.environ.get("XDG_DATA_HOME", ""), "termgames")
    if sys.platform == "win32":
        local = os.environ.get("LOCALAPPDATA") or os.path.expanduser(r"~\AppData\Local")
        return os.path.join(local, "termgames")
    if sys.platform == "darwin":
        # Version 1.0 may have obeyed XDG here.
        usual = os.path.expanduser("~/Library/Application Support/termgames")
        is_elsewhere = os.path.isabs(under_xdg) and os.path.isdir(under_xdg)
        return under_xdg if is_elsewhere and not os.path.isdir(usual) else usual
    if os.path.isabs(under_xdg):
        return under_xdg
    return os.path.expanduser("~/.local/share/termgames")


def make_data_folder(home: str) -> None:
    """Make the data folder, for its owner alone, if it is missing. Raises OSError."""
    os.makedirs(home, 0o700, exist_ok=True)


def close_to_others(folder: str, names: Iterable[str]) -> None:
    """Close a data folder and those of its files to all whom their owner has not chosen."""
    if sys.platform == "win32":  # There, the folder inherits the privacy of the profile.
        return
    if _is_shared_with_group(folder):
        unwanted = stat.S_IRWXO
    else:
        unwanted = stat.S_IRWXO | stat.S_IRWXG
    for path in folder, *(os.path.join(folder, name) for name in names):
        with suppress(OSError):
            status = os.stat(path)
            # What anybody may write to, such as /tmp, was opened on purpose.
            is_public = status.st_mode & stat.S_IWOTH
            if status.st_uid == os.geteuid() and status.st_mode & unwanted and not is_public:
                os.chmod(path, stat.S_IMODE(status.st_mode) & ~unwanted)


def _is_shared_with_group(folder: str) -> bool:
    """Whether a folder's group has rights that no usual umask would have given it."""
    assert sys.platform != "win32"
    status = os.stat(folder)
    if status.st_mode & stat.S_IRWXG and not status.st_mode & stat.S_IRWXO:
        return True
    is_chosen_group = status.st_gid != os.getegid() or status.st_mode & stat.S_ISGID
    return bool(is_chosen_group and status.st_mode & stat.S_IWGRP)


def cause_of(error: OSError) -> str:
    """An error's reason, without the path that it may carry."""
    return _(_CAUSES.get(error.errno or 0) or error.strerror or type(error).__name__)


def read_bytes(path: str, name: str, max_mib: int) -> bytes:
    """A file's content. Errors call the file `name`."""
    try:
        with open(path, "rb") as file:
            data = file.read(max_mib * 2**20 + 1)
    except OSError as error:
        raise BadInput(f"{name}: {cause_of(error)}") from None
    if len(data) > max_mib * 2**20:
        raise too_large(name, max_mib)
    return data


def too_large(name: str, max_mib: int) -> BadInput:
    return BadInput(_("{file}: larger than the limit of {size} MiB", file=name, size=max_mib))


def decode(data: bytes) -> str:
    """A file's text, in whichever of the usual encodings it was saved; "" if in none of them."""
    from charset_normalizer import from_bytes  # Loading it is slow, and few runs need it.

    # The best reading comes first, but one in UTF-8 is never a coincidence, unless it has NULs.
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=10, preemptive_behaviour=False)
    return str(
        max(readings, key=lambda r: r.encoding == "utf_8" and "\0" not in str(r), default="")
    )


def numbered_lines(text: str) -> Lines:
    text = text.lstrip("\ufeff").removesuffix("\x1a")  # DOS ends a file with Ctrl-Z.
    lines = list(enumerate(text.replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1))
    for number, line in lines:
        if "\0" in line:
            raise BadLine(number, _("this is a binary file, not text"))
    return lines


def write_file(path: str, text: str, overwrite: bool = True) -> None:
    """Write a text file whole, as `whole_file` does. Raises Failure."""
    with whole_file(path, overwrite) as draft, open(draft, "wb") as file:
        file.write(text.encode(errors="replace"))


@contextmanager
def whole_file(path: str, overwrite: bool) -> Iterator[str]:
    """Give the path of a draft to fill, and then put the draft in the file's place.

    Whatever fails, the file is the old one or the new one. Without `overwrite`, a file that
    holds anything is refused. Raises Failure.
    """
    target = os.path.realpath(path)
    draft = os.path.join(os.path.dirname(target), f".termgames-{os.urandom(6).hex()}.tmp")
    try:
        if os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path)):
            yield path  # A pipe or a device has nothing to lose, and must not be replaced.
            return
        open(draft, "x").close()
        if os.path.isfile(target):
            if not os.access(target, os.W_OK):
                raise OSError(errno.EACCES, "")
            os.chmod(draft, os.stat(target).st_mode)
        yield draft
        sync(draft)
        if not overwrite and os.path.isfile(target) and os.path.getsize(target):
            raise OSError(errno.EEXIST, "")
        os.replace(draft, target)
        with suppress(OSError):  # Windows, and some file systems, cannot sync a folder.
            sync(os.path.dirname(target))
    except OSError as error:
        raise Failure(f"{path}: {cause_of(error)}") from None
    finally:
        with suppress(OSError):
            os.remove(draft)


def sync(path: str) -> None:
    """Wait until a file or a folder would survive a power cut. Raises OSError."""
    descriptor = os.open(path, os.O_RDONLY if os.path.isdir(path) else os.O_WRONLY)
    try:
        os.fsync(descriptor)
        if sys.platform == "darwin":  # There, fsync leaves the data in the drive's cache.
            import fcntl

            with suppress(OSError):  # A network folder has no such call.
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    finally:
        os.close(descriptor)
