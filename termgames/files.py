"""Reading the files that players write, however their editor saved them."""

import codecs
import errno
import os
import sys
from typing import NamedTuple

from termgames.errors import BadInput
from termgames.i18n import N_, _

Lines = list[tuple[int, str]]  # each with its number

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_CAUSES = {
    errno.ENOENT: N_("no such file or folder"),
    errno.EISDIR: N_("this is a folder"),
    errno.EACCES: N_("permission denied"),
    errno.ENOSPC: N_("the disk is full"),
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
    if home := os.environ.get("TERMGAMES_HOME"):
        return os.path.abspath(os.path.expanduser(home))
    xdg = os.environ.get("XDG_DATA_HOME", "")
    if sys.platform == "darwin":
        # Some versions of platformdirs obey XDG here, so the first release may have used either.
        usual = os.path.expanduser("~/Library/Application Support/termgames")
        other = os.path.join(xdg, "termgames")
        moved = os.path.isabs(other) and os.path.isdir(other) and not os.path.isdir(usual)
        return other if moved else usual
    # platformdirs is slow to import, so look first where it said last time.
    usual = os.path.join(xdg or os.path.expanduser("~/.local/share"), "termgames")
    if sys.platform == "linux" and os.path.isabs(usual) and os.path.isdir(usual):
        return usual
    import platformdirs

    return platformdirs.user_data_dir("termgames", appauthor=False)


def cause_of(error: OSError) -> str:
    """The reason alone, without the path that the error may carry."""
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
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    # UTF-16 without a mark: every other byte of mostly ASCII text is zero.
    for encoding, high_bytes in ("utf-16-le", data[1::2]), ("utf-16-be", data[::2]):
        if high_bytes.count(0) * 2 > len(high_bytes):
            return data.decode(encoding, "replace")
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def text_lines(data: bytes) -> Lines:
    text = decode(data).lstrip("\ufeff").removesuffix("\x1a")  # DOS ends a file with Ctrl-Z
    lines = list(enumerate(text.replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1))
    for number, line in lines:
        if "\0" in line:
            raise BadLine(number, _("this is a binary file, not text"))
    return lines
