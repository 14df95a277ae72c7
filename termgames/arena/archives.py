"""What a folder, a zip or a tar holds. No name in an archive is ever a path on this computer."""

import io
import os
import re
import tarfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile, ZipInfo

from termgames.errors import BadInput
from termgames.files import cause_of
from termgames.i18n import _

JOURNAL = "arena.log"  # Every folder of --out has this file.
MAX_ARCHIVE_MIB = 1024
ARCHIVE_SUFFIX = re.compile(r"\.(zip|tar|tgz|tar\.(gz|bz2|xz))$", re.IGNORECASE)
# Systems and tools leave these behind. A virtual environment works only where it was made.
_LITTER = re.compile(
    r"\..*|__MACOSX|__pycache__|thumbs\.db|desktop\.ini|venv|site-packages", re.IGNORECASE
)
_ENCRYPTED = 1  # A zip's member has this flag if it needs a password.


class Entry(NamedTuple):
    """A file that has not been read yet, or an empty folder."""

    parts: tuple[str, ...]
    size: int = 0
    read: Callable[[], bytes] | None = None  # A folder has none. Reading raises BadInput.
    upload: int = 0  # Canvas gives a later upload a higher number.

    @property
    def path(self) -> str:
        return "/".join(self.parts)

    @property
    def is_archive(self) -> bool:
        return bool(self.read and ARCHIVE_SUFFIX.search(self.parts[-1]))

    @property
    def is_in_folder(self) -> bool:
        """Whether the first part of its path is a folder."""
        return len(self.parts) > 1 or not self.read


def on_disk(path: Path, parts: tuple[str, ...]) -> Entry:
    def read() -> bytes:
        try:
            return path.read_bytes()
        except OSError as error:
            raise BadInput(cause_of(error)) from None

    return Entry(parts, path.stat().st_size, read)


def in_folder(top: str) -> Iterator[Entry]:
    def refuse(error: OSError) -> None:
        raise BadInput(f"{error.filename}: {cause_of(error)}")

    for folder, folders, names in os.walk(top, onerror=refuse):
        folders[:] = sorted(name for name in folders if not _LITTER.fullmatch(name))
        if JOURNAL in names:  # The folder of --out may lie inside the class's.
            folders.clear()
            continue
        above = Path(folder).relative_to(top).parts
        links = [name for name in folders if Path(folder, name).is_symlink()]
        names = sorted(name for name in names + links if not _LITTER.fullmatch(name))
        if above and not (names or folders):
            yield Entry(above)
        for name in names:
            path = Path(folder, name)
            # A link in a student's folder could lead to a file of the teacher's.
            if path.is_file() and not (above and path.is_symlink()):
                yield on_disk(path, (*above, name))
            else:
                yield Entry((*above, name), read=_refuse_link)


def in_archive(archive: Entry) -> list[Entry]:
    """The members of a zip or a tar. Raises BadInput."""
    assert archive.read
    if archive.size > MAX_ARCHIVE_MIB * 2**20:
        raise _too_large()
    data = io.BytesIO(archive.read())
    with _unpacking():
        if archive.parts[-1].lower().endswith(".zip"):
            return list(_in_zip(ZipFile(data)))
        with tarfile.open(fileobj=data) as tar:
            return list(_in_tar(tar))


def _in_zip(archive: ZipFile) -> Iterator[Entry]:
    def read(member: ZipInfo) -> bytes:
        if member.flag_bits & _ENCRYPTED:
            raise BadInput(_("the zip has a password"))
        with _unpacking():
            return archive.read(member)

    files = [member for member in archive.infolist() if not member.is_dir()]
    if files and all(member.flag_bits & _ENCRYPTED for member in files):
        raise BadInput(_("the zip has a password"))
    for member in archive.infolist():
        name = member.filename
        with suppress(UnicodeError):  # A Mac writes names in UTF-8 without saying so.
            name = name.encode("cp437").decode()
        if not (parts := _parts(name)):
            continue
        if name.endswith(("/", "\\")):
            yield Entry(parts)
        else:
            yield Entry(parts, member.file_size, partial(read, member))


def _in_tar(archive: tarfile.TarFile) -> Iterator[Entry]:
    """A compressed tar can only be read from its start, so each file is read as it passes."""
    for member in archive:
        if member.offset_data + member.size > MAX_ARCHIVE_MIB * 2**20:
            raise _too_large()
        if not (parts := _parts(member.name)):
            continue
        if member.isdir():
            yield Entry(parts)
        elif member.isfile() and (file := archive.extractfile(member)):
            yield Entry(parts, member.size, partial(bytes, file.read()))
        else:
            yield Entry(parts, read=_refuse_link)


def _parts(name: str) -> tuple[str, ...]:
    """The steps of a member's path; none for litter."""
    parts = tuple(part for part in re.split(r"[/\\]", name) if part not in ("", ".", ".."))
    return () if any(map(_LITTER.fullmatch, parts)) else parts


@contextmanager
def _unpacking() -> Iterator[None]:
    try:
        yield
    except BadInput:
        raise
    except Exception:  # Each method of compression has errors of its own.
        raise BadInput(_("the archive is damaged")) from None


def _refuse_link() -> bytes:
    raise BadInput(_("it is a link, and not a file"))


def _too_large() -> BadInput:
    return BadInput(_("the archive has more than {mib} MiB", mib=MAX_ARCHIVE_MIB))
