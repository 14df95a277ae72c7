"""Whose work is whose, in a folder or an archive from Canvas, Moodle or a teacher's own hands."""

import os
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from termgames.arena.archives import (
    ARCHIVE_SUFFIX,
    MAX_ARCHIVE_MIB,
    Entry,
    in_archive,
    in_folder,
    on_disk,
)
from termgames.arena.programs import READS_INPUT, is_called_bot, is_test
from termgames.arena.submissions import (
    MAX_MIB,
    Submission,
    is_generated,
    is_source,
    read_submission,
    stem_of,
)
from termgames.errors import BadInput
from termgames.i18n import _

MAX_STUDENTS = 200
DEEPEST_WRAPPER = 5
_CANVAS = re.compile(
    r"(?:(?P<name>.+?)_)??(?P<late>LATE_)?(?:(?P<anonymous>anon_[^\W_]{5})|(?<=_)(?P<id>\d+))_"
    r"(?:(?P<upload>\d{1,20})_(?P<file>.+)|(?:text|link)\.html)"
)
# Canvas adds one of these to the name of a file that is uploaded again.
_CANVAS_RENAMING = re.compile(r"-(?:\d|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(?=(\.\w+)*$)")
_MOODLE = re.compile(r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)")
# These exports are known by the name of one entry.
_UNREAD_SYSTEMS = {
    "Blackboard": re.compile(r".+_[^\W\d]+_\d{4}(-\d\d){5}[._].*"),
    "Brightspace": re.compile(r"\d+-\d+ - .+ - .*\d{4}.*"),
    "Gradescope": re.compile(r"submission_metadata\.yml|submission_\d{5,}|assignment_\d+_export"),
}
# Only a project has one of these at its top.
_PROJECT_SIGN = re.compile(
    r"src|run|pom\.xml|build\.gradle(\.kts)?|package\.json|CMakeLists\.txt|.*\.(iml|sln|vcxproj)"
)
_COPY_NUMBER = re.compile(r" ?\(\d+\)$")  # Classroom tells files of one name apart by this.


class Export(NamedTuple):
    submissions: list[Submission]
    remarks: list[str]  # Each says what was skipped or chosen, outside any student's work.


class _Student(NamedTuple):
    name: str
    id: str = ""
    file: str = ""  # Two loose files with one stem, such as ana.py and ana.js, are two students.
    is_late: bool = False


def read_export(path: str) -> Export:
    """Every student's submission, in the order of their names, or one project. Raises BadInput."""
    own_name = os.path.basename(os.path.abspath(path))
    remarks: list[str] = []
    if os.path.isdir(path):
        entries = list(in_folder(path))
    else:
        own_name = stem_of(own_name)
        try:
            entries = in_archive(on_disk(Path(path), (path,)))
        except BadInput as error:
            raise BadInput(f"{path}: {error}") from None
    is_one_file = len(entries) == 1 and not entries[0].is_in_folder  # It keeps its own name.
    if _is_a_project(entries) and not is_one_file:
        remark = _("{path} is taken as one bot's project, and not as a class", path=path)
        return Export([read_submission(own_name, entries)], [remark])
    students = _by_student(_the_class(entries, path, remarks))
    if not students:
        raise BadInput(_("{path}: there is no submission in it", path=path))
    check_count(len(students))  # Too large a class is refused before its files are read.
    return Export(_read_all(students, path), remarks)


def check_count(bots: int) -> None:
    if bots > MAX_STUDENTS:
        raise BadInput(_("an arena has at most {most} bots", most=MAX_STUDENTS))


def read_one(path: str) -> Submission:
    """A file or a folder that is one bot."""
    name = os.path.basename(os.path.abspath(path))
    if os.path.isdir(path):
        return read_submission(name, in_folder(path))
    return read_submission(stem_of(name), [on_disk(Path(path), (name,))])


def _tops(entries: Sequence[Entry]) -> set[str]:
    return {each.parts[0] for each in entries}


def _is_exported(name: str) -> bool:
    return bool(_MOODLE.fullmatch(name) or _CANVAS.fullmatch(name))


def _is_a_project(entries: Sequence[Entry]) -> bool:
    """Whether the files are one bot's: by a project's sign, or as a `bot` and its parts."""
    tops = _tops(entries)
    if any(map(_is_exported, tops)):
        return False
    if any(map(_PROJECT_SIGN.fullmatch, tops)):
        return True
    if any(_COPY_NUMBER.search(stem_of(name)) for name in tops):
        return False
    called_bot = {name for name in tops if is_source(name) and is_called_bot(stem_of(name))}
    if not called_bot:
        return False
    programs = _tops([each for each in entries if _may_be_a_bot(each)])
    if programs & called_bot:
        return programs <= called_bot
    return len(programs) <= 1  # A `main` may only start the one file that reads the input.


def _may_be_a_bot(entry: Entry) -> bool:
    if is_generated(entry.path) or is_test(entry.path):
        return False
    if entry.read and is_source(entry.parts[-1]) and entry.size <= MAX_MIB * 2**20:
        with suppress(BadInput):
            return bool(READS_INPUT.search(entry.read()))
    return entry.is_archive


def _the_class(entries: list[Entry], path: str, remarks: list[str]) -> list[Entry]:
    """The students' entries, without a folder or an archive that only wraps them."""
    levels = [entries]
    while len(levels) < DEEPEST_WRAPPER and (inside := _unwrapped(levels[-1], path)):
        levels.append(inside)
    for level in levels:
        _refuse_unread_systems(level, path)
    # Where the innermost level is one student's work, what wraps it has that student's name.
    if not _is_a_class(levels[-1]):
        levels = levels[:1]
    *wrappers, entries = levels
    readmes = {name for name in _tops(entries) if re.match(r"(?i)readme\b", name)}
    skipped = readmes.union(*(_tops(level) - _work_in(level) for level in wrappers))
    for name in sorted(skipped):
        remarks.append(_("{file} was skipped, as no student's work", file=name))
    return [each for each in entries if each.parts[0] not in readmes]


def _is_a_class(entries: Sequence[Entry]) -> bool:
    if any(map(_is_exported, _tops(entries))):
        return True
    return len(_work_in(entries)) > 1 and not _is_a_project(entries)


def _unwrapped(entries: Sequence[Entry], path: str) -> list[Entry]:
    """What is inside the only folder or archive; nothing if there is other work beside it."""
    work = _work_in(entries)
    if len(work) != 1 or _is_a_class(entries) or _is_a_project(entries):
        return []
    own = [each for each in entries if each.parts[0] in work]
    if own[0].is_in_folder:
        return [each._replace(parts=each.parts[1:]) for each in own if each.parts[1:]]
    try:
        return in_archive(own[0]) if own[0].is_archive else []
    except BadInput as error:
        raise BadInput(f"{path}, {own[0].path}: {error}") from None


def _work_in(entries: Sequence[Entry]) -> set[str]:
    """The names at the top that could hold a program."""
    return _tops([e for e in entries if e.is_in_folder or e.is_archive or is_source(e.parts[0])])


def _refuse_unread_systems(entries: Sequence[Entry], path: str) -> None:
    for system, sign in _UNREAD_SYSTEMS.items():
        if any(map(sign.fullmatch, _tops(entries))):
            message = _(
                "{path}: a download from {system} cannot be read: "
                "give each student's work a folder with their name"
            )
            raise BadInput(message.format(path=path, system=system))


def _by_student(entries: Sequence[Entry]) -> dict[_Student, list[Entry]]:
    """Each student's files, under the names that the student gave them."""
    students: dict[_Student, list[Entry]] = defaultdict(list)
    for entry in entries:
        top, *rest = (unicodedata.normalize("NFC", part) for part in entry.parts)
        if found := _MOODLE.fullmatch(top):
            student = _Student(found["name"], found["id"])
            paths = [(*filter(None, [found["file"]]), *rest)]
        elif found := _CANVAS.fullmatch(top):
            name = found["anonymous"] or found["name"] or found["id"]
            id = found["id"] or found["anonymous"].removeprefix("anon_")
            student = _Student(name, id, is_late=bool(found["late"]))
            entry = entry._replace(upload=int(found["upload"] or 0))
            paths = [tuple(rest)] if rest else _canvas_paths(found["file"] or "text.html")
        elif entry.is_in_folder:
            student = _Student(top)
            paths = [tuple(rest)]
        else:
            is_program = entry.is_archive or is_source(top)
            student = _Student(stem_of(top), file=top if is_program else "")
            paths = [(top,)]
        students[student] += [entry._replace(parts=path) for path in paths if path]
    return _merged(students)


def _canvas_paths(name: str) -> list[tuple[str, ...]]:
    """The names for an uploaded file. Data keeps both, as level-1.txt may be its true name."""
    original = _CANVAS_RENAMING.sub("", name)
    if original == name or is_source(name) or ARCHIVE_SUFFIX.search(name):
        return [(original,)]
    return [(original,), (name,)]


def _merged(students: dict[_Student, list[Entry]]) -> dict[_Student, list[Entry]]:
    """Join a loose file that is no program, such as ana.pdf, to the program of the same name."""
    for student in sorted(students):
        others = _Student(student.name)
        if student.file and others in students and not _work_in(students[others]):
            students[student] += students.pop(others)
    return students


def _read_all(students: dict[_Student, list[Entry]], path: str) -> list[Submission]:
    namesakes = Counter(student.name.casefold() for student in students)
    submissions = []
    size = 0
    for student, entries in sorted(students.items(), key=lambda pair: pair[0]):
        name = student.name
        if student.id and namesakes[name.casefold()] > 1:
            name = f"{name} {student.id}"
        submission = read_submission(name, entries)._replace(id=student.id, is_late=student.is_late)
        if _COPY_NUMBER.search(name) and not student.id:
            remark = _("its name does not say whose it is")
            submission = submission._replace(remarks=(*submission.remarks, remark))
        submissions.append(submission)
        size += sum(map(len, submission.files.values()))
        if size > MAX_ARCHIVE_MIB * 2**20:
            message = _("{path}: a class has at most {mib} MiB")
            raise BadInput(message.format(path=path, mib=MAX_ARCHIVE_MIB))
    return submissions
