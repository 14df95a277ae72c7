"""Reading the files that players write, however their editor saved them."""

import errno
import os
import sys
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from termgames.errors import BadInput, Failure
from termgames.i18n import N_, _

Lines = list[tuple[int, str]]  # Each line comes with its number.

_ENCODINGS = [
    "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be", "cp1252",
]  # fmt: skip
MOUNTS = "/proc/self/mounts"
_NETWORK_FILE_SYSTEMS = {
    "nfs", "nfs4", "cifs", "smb3", "afs", "9p", "ceph", "lustre", "fuse.glusterfs", "fuse.sshfs",
}  # fmt: skip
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
        self.number, self.cause = number, cause

    def in_file(self, name: str) -> BadInput:
        return BadInput(
            _("{file}, line {line}: {cause}", file=name, line=self.number, cause=self.cause)
        )


def data_folder() -> str:
    """Where everything is stored. docs/formats.md lists the folder for each system."""
    if home := os.environ.get("TERMGAMES_HOME"):
        return os.path.abspath(os.path.expanduser(home))
    under_xdg = os.path.join(os.environ.get("XDG_DATA_HOME", ""), "termgames")
    if sys.platform == "win32":
        local = os.environ.get("LOCALAPPDATA") or os.path.expanduser(r"~\AppData\Local")
        return os.path.join(local, "termgames")
    if sys.platform == "darwin":
        # Version 1.0 may have obeyed XDG here.
        usual = os.path.expanduser("~/Library/Application Support/termgames")
        is_elsewhere = os.path.isabs(under_xdg) and os.path.isdir(under_xdg)
        return under_xdg if is_elsewhere and not os.path.isdir(usual) else usual
    return under_xdg if os.path.isabs(under_xdg) else os.path.expanduser("~/.local/share/termgames")


@cache
def is_on_network(folder: str) -> bool:
    """Whether other computers may have this folder open too."""
    folder = os.path.join(os.path.realpath(folder), "")
    if sys.platform == "win32":
        return folder.startswith("\\\\")
    try:
        with open(MOUNTS, errors="surrogateescape") as table:
            mounts = [line.split()[1:3] for line in table]
    except OSError:  # Only Linux has the table. On macOS, SQLite itself knows.
        return False
    kinds = {os.path.join(point.replace("\\040", " "), ""): kind for point, kind in mounts}
    nearest = max(filter(folder.startswith, kinds), key=len, default="")
    return kinds.get(nearest) in _NETWORK_FILE_SYSTEMS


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
        raise BadInput(_("{file}: larger than the limit of {size} MiB", file=name, size=max_mib))
    return data


def decode(data: bytes) -> str:
    """A file's text, in whichever of the usual encodings it was saved; "" if in none of them."""
    from charset_normalizer import from_bytes  # It is slow to import, and few runs need it.

    return str(from_bytes(data, cp_isolation=_ENCODINGS, threshold=10).best() or "")


def numbered_lines(text: str) -> Lines:
    text = text.lstrip("\ufeff").removesuffix("\x1a")  # DOS ends a file with Ctrl-Z.
    lines = list(enumerate(text.replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1))
    for number, line in lines:
        if "\0" in line:
            raise BadLine(number, _("this is a binary file, not text"))
    return lines


def write_atomically(path: str, text: str) -> None:
    """Write a file so that it is always either the old one or the new one. Raises Failure."""
    target = os.path.realpath(path)
    draft = f"{target}.{os.getpid()}.tmp"
    try:
        with open(draft, "w", encoding="utf-8", newline="\n") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        if os.path.exists(target):
            if not os.access(target, os.W_OK):
                raise OSError(errno.EACCES, "")
            os.chmod(draft, os.stat(target).st_mode)
        os.replace(draft, target)
    except OSError as error:
        with suppress(OSError):
            os.remove(draft)
        raise Failure(f"{path}: {cause_of(error)}") from None


def write_new(path: str, text: str) -> None:
    """Write a file that does not exist yet, or is empty. Raises Failure."""
    try:
        is_empty = os.path.exists(path) and not os.path.getsize(path)
        with open(path, "w" if is_empty else "x", encoding="utf-8", newline="\n") as file:
            file.write(text)
    except OSError as error:
        raise Failure(f"{path}: {cause_of(error)}") from None
