"""What one student has handed in, read into memory."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from termgames.arena.archives import ARCHIVE_SUFFIX, Entry, in_archive
from termgames.errors import BadInput
from termgames.files import decode
from termgames.i18n import _

Files = dict[str, bytes]  # Files are kept by path, with "/" between folders, the oldest first.
SOURCES = "py", "js", "mjs", "cjs", "java", "c", "cpp", "cc", "cxx"
HEADERS = "h", "hpp", "hh"
# One submission has these limits, with its archives unpacked.
MAX_MIB = 64
MAX_FILES = 1000
DEEPEST_ARCHIVE = 2  # An archive that lies inside more archives than this stays packed.

_KNOWN = "|".join([*SOURCES, *HEADERS, "zip"])
# Editors and browsers make names such as bot.py.py and Bot.PY.txt.
_SUFFIXES = re.compile(rf"(?:\.(?:{_KNOWN}))*\.({_KNOWN})(?:\.txt)?$", re.IGNORECASE)
# Tools fill these folders. A bot is not looked for in them, and they give way to the limits.
_GENERATED = re.compile(
    r"(?:^|.*?/)(node_modules|env|target|build|out|bin|obj|dist|cmake-build-[^/]*|x64)/"
)


class Submission(NamedTuple):
    name: str
    files: Files
    id: str = ""
    is_late: bool = False
    problem: str = ""  # A problem says why the submission could not be read.
    remarks: tuple[str, ...] = ()  # Each says what was left out, or chosen.
    # A path that was tidied comes with the one that the student gave.
    given_paths: tuple[tuple[str, str], ...] = ()


def suffix_of(path: str) -> str:
    return os.path.splitext(path)[1][1:].lower()


def is_source(name: str) -> bool:
    return suffix_of(_tidied(name)) in SOURCES


def is_generated(path: str) -> bool:
    return bool(_GENERATED.match(path))


def stem_of(name: str) -> str:
    for suffixes in _SUFFIXES, ARCHIVE_SUFFIX:
        if suffixes.search(name):
            return suffixes.sub("", name)
    return os.path.splitext(name)[0]


def read_submission(name: str, entries: Iterable[Entry]) -> Submission:
    """Read a student's files. A later upload replaces an earlier one."""
    remarks: list[str] = []
    in_order = sorted(entries, key=lambda entry: (entry.upload, entry.parts))
    try:
        kept = _within_limits(list(_unpacked(in_order, remarks)), remarks)
    except BadInput as error:
        return Submission(name, {}, problem=str(error))
    files: Files = {}
    given_paths = {}
    for entry in _without_common_folder(kept):
        assert entry.read
        path = _tidied(entry.path)
        try:
            content = _as_text(path, entry.read())
        except BadInput as error:
            remarks.append(_left_out(entry.path, error))
            continue
        if files.pop(path, content) != content:
            remarks.append(_("{file} came twice, and the later one was taken", file=path))
        files[path] = content
        given_paths[path] = entry.path
    if remarks and not files:
        return Submission(name, {}, problem=remarks[0])
    return Submission(name, files, remarks=tuple(remarks), given_paths=tuple(given_paths.items()))


def _unpacked(entries: Iterable[Entry], remarks: list[str], depth: int = 0) -> Iterator[Entry]:
    """The files, with each archive's members in its place."""
    for entry in entries:
        if not entry.is_archive or depth == DEEPEST_ARCHIVE or is_generated(entry.path):
            if entry.read:
                yield entry
            continue
        try:
            members = sorted(in_archive(entry), key=lambda member: member.parts)
        except BadInput as error:
            remarks.append(_left_out(entry.path, error))
            continue
        inside = list(_unpacked(members, remarks, depth + 1))
        for member in _without_common_folder(inside):
            yield member._replace(parts=(*entry.parts[:-1], *member.parts))


def _within_limits(entries: list[Entry], remarks: list[str]) -> list[Entry]:
    """The files, without the generated folders that do not fit. Raises BadInput."""
    generated: dict[str, list[Entry]] = {}
    kept = []
    for entry in entries:
        if found := _GENERATED.match(entry.path):
            generated.setdefault(found[0], []).append(entry)
        else:
            kept.append(entry)
    too_large = _("it has more than {files} files or {mib} MiB", files=MAX_FILES, mib=MAX_MIB)
    if not _fits(kept):
        raise BadInput(too_large)
    for folder, inside in sorted(generated.items(), key=lambda pair: len(pair[1])):
        if _fits(kept + inside):
            kept += inside
        else:
            remarks.append(_left_out(folder, too_large))
    return kept


def _fits(entries: Sequence[Entry]) -> bool:
    return len(entries) <= MAX_FILES and sum(each.size for each in entries) <= MAX_MIB * 2**20


def _without_common_folder(entries: list[Entry]) -> list[Entry]:
    """The files without the folders that only wrap them. A bot may name `src` in its paths."""
    while entries and all(len(each.parts) > 1 for each in entries):
        tops = {each.parts[0] for each in entries}
        if len(tops) > 1 or tops == {"src"}:
            break
        entries = [each._replace(parts=each.parts[1:]) for each in entries]
    return entries


def _tidied(path: str) -> str:
    """A path that any system allows, with one suffix in lower case."""
    allowed = re.sub(r'[\0:*?"<>|]', "_", path)
    return _SUFFIXES.sub(lambda found: f".{found[1].lower()}", allowed)


def _as_text(path: str, content: bytes) -> bytes:
    """Source code in UTF-8, however its editor saved it. Other files stay as they are."""
    is_script = content.startswith(b"#!") or (path == "run" and b"\0\0" not in content)
    if not is_script and suffix_of(path) not in (*SOURCES, *HEADERS, "sh"):
        return content
    return decode(content).lstrip("\ufeff").replace("\r\n", "\n").encode() or content


def _left_out(path: str, cause: object) -> str:
    return _("{file} was left out: {cause}", file=path, cause=cause)
