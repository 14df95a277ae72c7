"""Reading a class as it is handed in: a folder or a zip, from Canvas, Moodle or Classroom.

Everything is read into memory, so no name in a zip is ever used as a path on this computer.
"""

import io
import os
import re
import unicodedata
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

from termgames.errors import BadInput
from termgames.files import cause_of
from termgames.i18n import _

Files = dict[str, bytes]  # Files are kept by path, with "/" between folders, the oldest first.
SOURCES = "py", "js", "mjs", "cjs", "java", "c", "cpp", "cc", "cxx"
# One submission has these limits, with its zips unpacked.
MAX_MIB = 64
MAX_FILES = 1000
MAX_CLASS_MIB = 1024
JOURNAL = "arena.log"  # Every folder of --out has this file.
_KNOWN = "|".join([*SOURCES, "h", "hpp", "zip"])
_SUFFIXES = re.compile(rf"(?:\.(?:{_KNOWN}))*\.({_KNOWN})(?:\.txt)?$", re.IGNORECASE)
_LITTER = re.compile(r"\..*|__MACOSX|__pycache__|thumbs\.db|desktop\.ini|venv", re.IGNORECASE)
_CANVAS = re.compile(r"(.+?)_(?:LATE_)?(\d+)_(?:(\d+)_(.+)|(?:text|link)\.html)", re.IGNORECASE)
_MOODLE = re.compile(r"(.+)_(\d+)_assignsubmission_[a-z]+_?(.*)")
_ZIP_FAULTS = BadZipFile, zlib.error, EOFError, RuntimeError, ValueError


class Submission(NamedTuple):
    name: str
    files: Files
    note: str = ""  # A note says why the submission could not be read.


class _File(NamedTuple):
    """A file that has not been read yet."""

    parts: tuple[str, ...]
    size: int
    read: Callable[[], bytes]
    upload: int = 0  # Canvas gives a later upload a higher number.


def suffix_of(path: str) -> str:
    return os.path.splitext(path)[1][1:].lower()


def read_class(path: str) -> list[Submission]:
    """Every student's submission, in the order of their names. Raises BadInput."""
    try:
        found = list(_in_folder(path) if os.path.isdir(path) else _in_zip(ZipFile(path)))
    except OSError as error:
        raise BadInput(f"{path}: {cause_of(error)}") from None
    except _ZIP_FAULTS:
        raise BadInput(_("{path}: the zip is damaged", path=path)) from None
    students = _by_student(_unwrapped(found))
    if not students:
        raise BadInput(_("{path}: there is no submission in it", path=path))
    namesakes = Counter(name.casefold() for name, _id in students)
    submissions = []
    size = 0
    for (name, id), files in sorted(students.items()):
        is_shared = namesakes[name.casefold()] > 1 and id.isdecimal()
        submissions.append(_read(f"{name} {id}" if is_shared else name, files))
        if (size := size + sum(map(len, submissions[-1].files.values()))) > MAX_CLASS_MIB * 2**20:
            raise BadInput(_("{path}: a class has at most {mib} MiB", path=path, mib=MAX_CLASS_MIB))
    return submissions


def read_one(path: str) -> Submission:
    """A file or a folder that is one bot."""
    name = os.path.basename(os.path.abspath(path))
    if os.path.isdir(path):
        files = list(_in_folder(path))
    else:
        files = [_on_disk(Path(path), (name,))]
    return _read(_stem(name), files)


def _on_disk(path: Path, parts: tuple[str, ...]) -> _File:
    return _File(parts, path.stat().st_size, path.read_bytes)


def _in_folder(top: str) -> Iterator[_File]:
    for folder, folders, names in os.walk(top):
        folders[:] = sorted(name for name in folders if not _LITTER.fullmatch(name))
        if JOURNAL in names:  # The folder of --out may lie inside the class's.
            folders.clear()
            continue
        above = Path(folder).relative_to(top).parts
        if 1 <= len(above) <= 2 and not names:
            yield _File((*above, "."), 0, bytes)  # A student who has handed in nothing has a row.
        for path in (Path(folder, name) for name in sorted(names)):
            # A link in a student's folder could lead to a file of the teacher's.
            if path.is_file() and not (above and path.is_symlink()):
                yield _on_disk(path, (*above, path.name))


def _in_zip(archive: ZipFile) -> Iterator[_File]:
    for member in archive.infolist():
        name = member.filename
        with suppress(UnicodeError):  # A Mac writes names in UTF-8 without saying so.
            name = name.encode("cp437").decode()
        parts = [part for part in re.split(r"[/\\]", name) if part not in ("", ".", "..")]
        if member.is_dir() and 1 <= len(parts) <= 2:
            yield _File((*parts, "."), 0, bytes)
        elif parts and not member.is_dir():
            yield _File(tuple(parts), member.file_size, partial(archive.read, member))


def _unwrapped(files: list[_File]) -> list[_File]:
    """The class without its litter, and without a folder that only wraps it."""
    files = [each for each in files if not re.match(r"[._]|(?i:readme\b)", each.parts[0])]
    files = [each for each in files if not _LITTER.fullmatch(each.parts[0])]
    tops = {each.parts[0] for each in files}
    if len(tops) != 1 or _MOODLE.fullmatch(tops.pop()) or len(files[0].parts) == 1:
        return files
    inner = [each._replace(parts=each.parts[1:]) for each in files]
    work = {e.parts[0] for e in inner if len(e.parts) > 1 or _SUFFIXES.search(e.parts[0])}
    names = {_stem(each.parts[0]).lower() for each in inner}
    has_clashes = any(re.search(r"\(\d+\)$", name) for name in names)
    is_a_class = len(work) > 1 and (has_clashes or not names & {"run", "bot", "main", "src"})
    return _unwrapped(inner) if is_a_class else files


def _by_student(files: Sequence[_File]) -> dict[tuple[str, str], list[_File]]:
    """Each student's files, by their name and whatever tells them from a namesake."""
    students = defaultdict(list)
    for file in files:
        top, *rest = (unicodedata.normalize("NFC", part) for part in file.parts)
        if found := _MOODLE.fullmatch(top):
            student = (found[1], found[2])
            parts = [*filter(None, [found[3]]), *rest]
        elif found := _CANVAS.fullmatch(top):
            student = (found[1], found[2])
            parts = rest or [found[4] or "text.html"]
            file = file._replace(upload=int((found[3] or "0")[:20]))
            if _SUFFIXES.search(parts[0]):  # A second upload of bot.py is called bot-1.py.
                parts[0] = re.sub(r"-\d+(?=\.)", "", parts[0])
        else:
            student = (top if rest else _stem(top), "" if rest else top)
            parts = rest or [top]
        students[student].append(file._replace(parts=tuple(parts or ["."])))
    # A loose file that is no program, such as ana.pdf, belongs with the work of the same name.
    for name, id in list(students):
        owners = [key for key in students if key[0] == name and key[1] != id]
        if owners and id and not id.isdecimal() and "." in id and not _SUFFIXES.search(id):
            students[owners[0]] += students.pop((name, id))
    return students


def _read(name: str, found: Sequence[_File]) -> Submission:
    files: Files = {}
    try:
        for file in sorted(found, key=lambda file: file.upload):
            _add(files, file)
    except BadInput as error:
        return Submission(name, {}, str(error))
    except OSError as error:
        return Submission(name, {}, _("a file cannot be read: {cause}", cause=cause_of(error)))
    except _ZIP_FAULTS:
        return Submission(name, {}, _("the zip is damaged, or has a password"))
    return Submission(name, _without_common_folder(files))


def _add(files: Files, file: _File, depth: int = 0) -> None:
    """Read a file into a submission. A zip is unpacked, and a later file replaces an earlier."""
    if any(map(_LITTER.fullmatch, file.parts)):
        return
    if len(files) >= MAX_FILES or sum(map(len, files.values())) + file.size > MAX_MIB * 2**20:
        message = _("it has more than {files} files or {mib} MiB")
        raise BadInput(message.format(files=MAX_FILES, mib=MAX_MIB))
    parts = (re.sub(r'[\0:*?"<>|]', "_", part) for part in file.parts)
    path = _SUFFIXES.sub(lambda found: f".{found[1].lower()}", "/".join(parts))
    if suffix_of(path) != "zip" or depth > 1:
        files.pop(path, None)
        files[path] = file.read()
        return
    members = list(_in_zip(ZipFile(io.BytesIO(file.read()))))
    tops = {each.parts[0] for each in members if not _LITTER.fullmatch(each.parts[0])}
    is_wrapped = len(tops) == 1 and all(len(each.parts) > 1 for each in members)
    for member in members[: 10 * MAX_FILES]:
        if not _LITTER.fullmatch(member.parts[0]):
            parts_inside = member.parts[is_wrapped:]
            _add(files, member._replace(parts=(*file.parts[:-1], *parts_inside)), depth + 1)


def _without_common_folder(files: Files) -> Files:
    while len({path.partition("/")[0] for path in files}) == 1 and all("/" in p for p in files):
        files = {path.partition("/")[2]: content for path, content in files.items()}
    return files


def _stem(name: str) -> str:
    if _SUFFIXES.search(name):
        return _SUFFIXES.sub("", name)
    return os.path.splitext(name)[0]
