"""The bots of an arena: finding each one's program, and the commands that build and run it."""

import hashlib
import os
import posixpath
import re
import shlex
import sys
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from termgames.arena.submissions import SOURCES, Files, Submission, read_class, read_one, suffix_of
from termgames.engine.options import SKILLS
from termgames.errors import BadInput
from termgames.files import decode, read_bytes
from termgames.i18n import _
from termgames.text import fit, printable

MAX_ENTRANTS = 200
# In a command, these stand for the Python that runs the round, for the bot's private folder, and
# for the memory that Java may fill.
PYTHON = "\0python"
HERE = "\0here/"
HEAP = "\0heap"
BUILT = "termgames-bot.exe"
_MAIN = re.compile(rb"\bmain\s*\(")
_READS_INPUT = re.compile(rb"stdin|\binput\s*\(|\bmain\s*\(")
_PROGRAM_STARTS = b"#!", b"\x7fELF", b"MZ", b"\xcf\xfa\xed\xfe"
LONGEST_NAME_BYTES = 90  # Two names must fit in the name of a replay's file.


class Entrant(NamedTuple):
    name: str
    command: tuple[str, ...] = ()  # One of the computer's rivals has none, and its skill as a name.
    files: tuple[tuple[str, bytes], ...] = ()
    build: tuple[str, ...] = ()  # A build runs once, before the rounds.
    note: str = ""  # A note says why the bot cannot be run.
    errors: str = ""  # A build that has failed leaves its output here.
    is_typed: bool = False  # The bot's command was given on the command line.

    @property
    def tools(self) -> list[str]:
        """The programs that it needs on the computer that runs it."""
        return [words[0] for words in (self.build, self.command) if words and HERE not in words[0]]

    @property
    def digest(self) -> str:
        return hashlib.sha256(repr(self).encode()).hexdigest()

    @property
    def file_name(self) -> str:
        """Its name, as any system allows it for a folder."""
        safe = re.sub(r'[/\\:*?"<>|]|^[. ]|[. ]$|(?<=^arena)\.', "_", self.name)
        return safe.encode()[:100].decode(errors="ignore")


def entrants_from(texts: Sequence[str]) -> list[Entrant]:
    """Read every BOT. Equal names get a number. Raises BadInput."""
    entrants: dict[str, Entrant] = {}
    for entrant in (each for text in texts for each in _read(text)):
        name = printable(entrant.name).strip() or "?"
        number = 1
        entrant = entrant._replace(name=name)
        while entrant.file_name.casefold() in entrants:
            number += 1
            stem = fit(name, 20) if len(name.encode()) > LONGEST_NAME_BYTES else name
            entrant = entrant._replace(name=f"{stem} {number}")
        entrants[entrant.file_name.casefold()] = entrant
        if len(entrants) > MAX_ENTRANTS:
            raise BadInput(_("an arena has at most {most} bots", most=MAX_ENTRANTS))
    return list(entrants.values())


def _read(text: str) -> Iterator[Entrant]:
    if text in SKILLS:
        yield Entrant(text)
    elif os.path.isdir(text) or (suffix_of(text) == "zip" and os.path.isfile(text)):
        yield from map(_entrant_of, read_class(text))
    elif not os.path.exists(text) and (named := re.fullmatch(r"(.[^=]*)=(.*)", text, re.DOTALL)):
        yield _typed(*named.groups())
    else:
        read_bytes(text, text, 64)  # Reading names a file that is missing or too large.
        yield _entrant_of(read_one(text))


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
            files[own_name] = read_bytes(word, word, 64)
        elif (folder := read_one(word)).note:
            raise BadInput(f"{word}: {folder.note}")
        else:
            files |= {f"{own_name}/{path}": content for path, content in folder.files.items()}
    return Entrant(name, tuple(words), tuple(files.items()), is_typed=True)


def _entrant_of(submission: Submission) -> Entrant:
    name, files, note = submission
    files = {path: _as_source(path, content) for path, content in files.items()}
    try:
        if not note:
            command, build = _commands(_start_of(files), files)
            return Entrant(name, tuple(command), tuple(sorted(files.items())), tuple(build))
    except BadInput as error:
        note = str(error)
    return Entrant(name, note=note)


def _as_source(path: str, content: bytes) -> bytes:
    """Source code in UTF-8, however its editor saved it. Other files stay as they are."""
    if suffix_of(path) not in (*SOURCES, "h", "hpp") and not content.startswith(b"#!"):
        return content
    return (decode(content).lstrip("\ufeff").replace("\r\n", "\n")).encode() or content


def _start_of(files: Files) -> str:
    """The file that a submission starts from. Raises BadInput if that is not clear."""
    sources = [path for path in files if suffix_of(path) in SOURCES]
    programs = [path for path in files if files[path].startswith(_PROGRAM_STARTS)]
    named = [
        path for path in sources if re.fullmatch(r"(?i)(.*/)?(bot|main)( ?\(\d+\))?\.\w+", path)
    ]
    reading = [path for path in sources if _READS_INPUT.search(files[path])]
    if "run" in files:
        return "run"
    # Of several that are as likely, those nearest the top and then the latest upload count.
    if likely := [path for path in named if path in reading] or named or reading:
        return min(reversed(likely), key=lambda path: path.count("/"))
    if len(sources or programs) == 1:
        return (sources or programs)[0]
    if sources:
        raise BadInput(_("it has several sources, and none is called bot or main"))
    if files:
        raise BadInput(_("it has no program, only {files}", files=fit(", ".join(files), 60)))
    raise BadInput(_("nothing was handed in"))


def _commands(start: str, files: Files) -> tuple[list[str], list[str]]:
    """The command that runs a submission, and the one that builds it first."""
    folder, name = posixpath.split(start)
    match suffix_of(start):
        case "py":
            # Such a file would import itself.
            if name.removesuffix(".py") in sys.stdlib_module_names:
                content = files.pop(start)
                files[start := posixpath.join(folder, "termgames_bot.py")] = content
            return [PYTHON, "-u", "-X", "utf8", HERE + start], []
        case "js" | "mjs" | "cjs":
            return ["node", HERE + start], []
        case "java":
            return _java_commands(start, files)
        case "c" | "cpp" | "cc" | "cxx" as suffix:
            kinds = ("c",) if suffix == "c" else ("cpp", "cc", "cxx")
            others = [path for path in files if suffix_of(path) in kinds and path != start]
            # A source with its own `main` is another program, and an included one is built already.
            others = [path for path in others if not _MAIN.search(files[path])]
            others = [p for p in others if f'{posixpath.basename(p)}"'.encode() not in files[start]]
            sources = (f"./{path}" for path in (start, *others))
            compiler = "cc" if suffix == "c" else "c++"
            return [HERE + BUILT], [
                compiler,
                "-O2",
                "-I.",
                "-o",
                BUILT,
                *sources,
                "-lm",
                "-pthread",
            ]
    if found := re.match(rb"#!\s*(?:\S*/env\s+(?:-S\s+)?)?(\S+)(.*)", files[start]):
        # The student's own path to an interpreter means nothing on this computer.
        tool = posixpath.basename(found[1].decode(errors="replace"))
        words = [PYTHON, "-u"] if tool.startswith("python") else [tool]
        return [*words, *found[2].decode(errors="replace").split(), HERE + start], []
    if files[start].startswith(_PROGRAM_STARTS):
        return [HERE + start], []
    return ["sh", HERE + start], []


def _java_commands(start: str, files: Files) -> tuple[list[str], list[str]]:
    """Java wants each file named after its public class, which an export does not keep."""
    sources = {}
    for path in [*(each for each in files if suffix_of(each) == "java" and each != start), start]:
        text = re.sub(r"(?s)//[^\n]*|/\*.*?\*/", "", files[path].decode(errors="replace"))
        package = re.search(r"\bpackage\s+([\w.]+)\s*;", text)
        public = re.search(
            r"(?m)^public\s+(?:\w+\s+)*?(?:class|enum|interface|record)\s+(\w+)", text
        )
        with_main = re.findall(r"(?m)^(?:final\s+)?class\s+(\w+)", text.split("void main")[0])
        if public:
            own = public[1]
        elif with_main:
            own = with_main[-1]
        else:
            own = "Bot"
        whole = f"{package[1]}.{own}" if package else own
        sources[f"{whole.replace('.', '/')}.java"] = files.pop(path)
    files |= sources
    quiet = "-XX:+UseSerialGC", "-XX:-UsePerfData", HEAP
    build = ["javac", *(f"-J{each}" for each in quiet), "-encoding", "UTF-8", "-d", ".", *sources]
    return ["java", *quiet, "-cp", HERE, whole], build
