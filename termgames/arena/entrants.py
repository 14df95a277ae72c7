"""The bots of an arena, as the command line names them."""

import hashlib
import os
import posixpath
import re
import shlex
import sys
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from termgames.arena.archives import ARCHIVE_SUFFIX
from termgames.arena.exports import check_count, read_export, read_one
from termgames.arena.programs import HERE, program_of, starts_of
from termgames.arena.skeletons import LANGUAGES, skeleton
from termgames.arena.submissions import (
    HEADERS,
    MAX_MIB,
    SOURCES,
    Files,
    Submission,
    is_generated,
    suffix_of,
)
from termgames.engine.options import SKILLS
from termgames.errors import BadInput
from termgames.files import read_bytes
from termgames.i18n import _
from termgames.text import fit, printable

LONGEST_NAME_BYTES = 90  # Two names must fit in the name of a replay's file.


class Entrant(NamedTuple):
    name: str
    command: tuple[str, ...] = ()  # One of the computer's rivals has none, and its skill as a name.
    files: tuple[tuple[str, bytes], ...] = ()
    build: tuple[str, ...] = ()  # A build runs once, before the rounds.
    folder: str = ""  # The bot runs in this one of its folders.
    is_typed: bool = False  # The bot's command was given on the command line.
    languages: tuple[str, ...] = ()
    id: str = ""
    is_late: bool = False
    file: str = ""  # The bot starts from this file, as the student named it.
    code: str = ""  # Submissions with the same source code have the same hash here.
    problem: str = ""  # A problem says why the bot cannot be run.
    errors: str = ""  # A build that has failed leaves its output here.
    remarks: tuple[str, ...] = ()  # Each says what was left out, or chosen.

    @property
    def is_computer(self) -> bool:
        return not (self.command or self.problem)

    @property
    def tools(self) -> list[str]:
        """The programs that it needs on the computer that runs it."""
        return [words[0] for words in (self.build, self.command) if words and HERE not in words[0]]

    @property
    def digest(self) -> str:
        """A hash of all that decides how it plays."""
        work = self.command, self.files, self.build, self.folder
        return hashlib.sha256(repr(work).encode()).hexdigest()[:24]

    @property
    def file_name(self) -> str:
        """Its name, as any system allows it for a folder beside the arena's own files."""
        unfit = r'[/\\:*?"<>|]|^[. ]|[. ]$|\.(?=(log|lock|csv|zip)$)'
        return re.sub(unfit, "_", self.name).encode()[:100].decode(errors="ignore")


class Field(NamedTuple):
    entrants: list[Entrant]
    remarks: list[str]  # Each says what was skipped or chosen, outside any student's work.


def read_field(texts: Sequence[str]) -> Field:
    """Read every BOT. Raises BadInput."""
    entrants = []
    remarks = []
    for text in texts:
        if text in SKILLS:
            entrants.append(Entrant(text))
        elif os.path.isdir(text) or (ARCHIVE_SUFFIX.search(text) and os.path.isfile(text)):
            export = read_export(text)
            entrants += map(entrant_of, export.submissions)
            remarks += export.remarks
        elif not os.path.exists(text) and (named := re.fullmatch(r"(?s)(.[^=]*)=(.*)", text)):
            entrants.append(_typed(*named.groups()))
        else:
            read_bytes(text, text, MAX_MIB)  # Reading names a file that is missing or too large.
            entrants.append(entrant_of(read_one(text)))
        check_count(len(entrants))
    return Field(named_apart(entrants), remarks)


def named_apart(entrants: Iterable[Entrant]) -> list[Entrant]:
    """The entrants, with a number after each name that an earlier one has."""
    by_folder: dict[str, Entrant] = {}
    for entrant in entrants:
        name = printable(entrant.name).strip() or "?"
        stem = fit(name, 20) if len(name.encode()) > LONGEST_NAME_BYTES else name
        number = 1
        entrant = entrant._replace(name=name)
        while entrant.file_name.casefold() in by_folder:
            number += 1
            entrant = entrant._replace(name=f"{stem} {number}")
        by_folder[entrant.file_name.casefold()] = entrant
    return list(by_folder.values())


def entrant_of(submission: Submission) -> Entrant:
    entrant = Entrant(
        submission.name,
        id=submission.id,
        is_late=submission.is_late,
        problem=submission.problem,
        remarks=submission.remarks,
    )
    if entrant.problem:
        return entrant
    try:
        start, *others = starts_of(submission.files)
    except BadInput as error:
        return entrant._replace(problem=str(error))
    given = dict(submission.given_paths)
    file = given.get(start, start)
    if others:
        names = fit(", ".join(given.get(path, path) for path in others), 80)
        choice = _("there was a choice: {file} was run, and not {others}", file=file, others=names)
        entrant = entrant._replace(remarks=(*entrant.remarks, choice))
    files = dict(submission.files)
    program = program_of(start, files)
    return entrant._replace(
        command=tuple(program.command),
        files=tuple(sorted(files.items())),
        build=tuple(program.build),
        folder=posixpath.dirname(start),
        languages=tuple(program.languages),
        file=file,
        code=_code_hash(start, submission.files),
    )


def skeleton_entrant(game: str, language: str) -> Entrant | None:
    """What a student would hand in who changed nothing; None for a game that has no skeleton."""
    if not (source := skeleton(game, language)):
        return None
    title, file_name = LANGUAGES[language]
    return entrant_of(Submission(title, {file_name: source.encode()}))


def _code_hash(start: str, files: Files) -> str:
    """A hash of the source code that neither its spacing nor its files' names can change."""
    sources = {start}
    for path in files:
        if suffix_of(path) in (*SOURCES, *HEADERS) and not is_generated(path):
            sources.add(path)
    texts = sorted(b"".join(files[path].split()) for path in sources)
    return hashlib.sha256(b"".join(texts)).hexdigest()


def _typed(name: str, command: str) -> Entrant:
    """A bot that is given as a command. The files and folders that it names are its own."""
    try:
        words = shlex.split(command.replace("\\", "\\\\") if sys.platform == "win32" else command)
    except ValueError:
        raise BadInput(_("the command has an unclosed quote")) from None
    if not words:
        raise BadInput(_("{name} has no command", name=fit(name, 40)))
    files: Files = {}
    for index, word in enumerate(words):
        # A program that is named by its full path is taken to be installed wherever it runs.
        is_installed = index == 0 and (os.path.isabs(word) or not os.path.isfile(word))
        if is_installed or not os.path.exists(word):
            continue
        own_name = os.path.basename(os.path.abspath(word))
        words[index] = HERE + own_name
        if os.path.isfile(word):
            files[own_name] = read_bytes(word, word, MAX_MIB)
        elif (folder := read_one(word)).problem:
            raise BadInput(f"{word}: {folder.problem}")
        else:
            files |= {f"{own_name}/{path}": content for path, content in folder.files.items()}
    return Entrant(name, tuple(words), tuple(files.items()), is_typed=True)
