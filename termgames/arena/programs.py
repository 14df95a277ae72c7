"""Finding the file that a submission starts from, and the commands that build and run it."""

import os
import posixpath
import re
import sys
from collections.abc import Sequence
from typing import NamedTuple

from termgames.arena.submissions import HEADERS, SOURCES, Files, is_generated, suffix_of
from termgames.errors import BadInput
from termgames.i18n import _
from termgames.text import fit

# In a command, these stand for the Python that runs the round, for the bot's private folder, and
# for the memory that Java may fill.
PYTHON = "\0python"
HERE = "\0here/"
HEAP = "\0heap"
READS_INPUT = re.compile(rb"stdin|\binput\s*\(|\bfileinput\b|\bmain\s*\(")

_BUILT = "termgames-bot.exe"
_MAIN = re.compile(rb"\bmain\s*\(")
_PROGRAM_STARTS = b"#!", b"\x7fELF", b"MZ", b"\xcf\xfa\xed\xfe"
_SCRIPTS = "py", "js", "mjs", "cjs"
_JAVA_FLAGS = "-XX:+UseSerialGC", "-XX:-UsePerfData", HEAP
# A `run` script is taken to use the languages whose tools it names.
_TOOLS = {
    "python": rb"python3?",
    "javascript": rb"node",
    "java": rb"javac?",
    "c": rb"g?cc",
    "cpp": rb"[cg]\+\+",
}
# This takes the package's place, so that a student is told on any system, confined or not.
_NO_TERMGAMES = b'raise ImportError("a bot cannot import termgames")\n'


class Program(NamedTuple):
    command: Sequence[str]
    languages: Sequence[str]
    build: Sequence[str] = ()  # A build runs once, before the rounds.


def is_called_bot(stem: str) -> bool:
    return bool(re.fullmatch(r"(?i)(bot|main)( ?\(\d+\))?", stem))


def is_test(path: str) -> bool:
    return bool(re.search(r"(^|/)(tests?/|test_|[^/]*(_test|\.test|Test)\.\w+$)", path))


def starts_of(files: Files) -> list[str]:
    """The files that a bot could start from, the likeliest first. Raises BadInput for none."""
    if "run" in files:
        return ["run"]
    sources = [path for path in files if suffix_of(path) in SOURCES]
    sources = [path for path in sources if not is_generated(path)] or sources
    sources = [path for path in sources if not is_test(path)] or sources
    named = [path for path in sources if is_called_bot(_stem(path))]
    reading = [path for path in sources if READS_INPUT.search(files[path])]
    likely = [path for path in named if path in reading]
    likely = likely or [path for path in named if _is_outermost_script(path, sources, files)]
    likely = likely or reading or named
    if likely:
        latest_first = reversed(likely)
        return sorted(latest_first, key=lambda path: (path.count("/"), "final" not in path.lower()))
    programs = [p for p in files if files[p].startswith(_PROGRAM_STARTS) or suffix_of(p) == "jar"]
    if len(sources or programs) == 1:
        return sources or programs
    if sources or programs:
        raise BadInput(_("it has several sources, and none is called bot or main"))
    if files:
        raise BadInput(_("it has no program, only {files}", files=fit(", ".join(files), 60)))
    raise BadInput(_("nothing was handed in"))


def _stem(path: str) -> str:
    return posixpath.splitext(posixpath.basename(path))[0]


def _is_outermost_script(path: str, sources: Sequence[str], files: Files) -> bool:
    """Whether it is Python or JavaScript that no other source imports."""
    importing = re.compile(rf"\b(import|from|require)\W+{re.escape(_stem(path))}\b".encode())
    is_imported = any(importing.search(files[other]) for other in sources if other != path)
    return suffix_of(path) in _SCRIPTS and not is_imported


def program_of(start: str, files: Files) -> Program:
    """How to run a submission. This adds to its files, and moves some, as the language needs."""
    _copy_data_beside(start, files)
    match suffix_of(start):
        case "py":
            return _python(start, files)
        case "js" | "mjs" | "cjs":
            return Program(["node", HERE + start], ["javascript"])
        case "java":
            return _java(start, files)
        case "jar":
            return Program(["java", *_JAVA_FLAGS, "-jar", HERE + start], ["java"])
        case "c":
            return _compiled(start, files, ["cc"], "c")
        case "cpp" | "cc" | "cxx":
            return _compiled(start, files, ["c++", "-std=gnu++2a"], "cpp")
    return _script_or_binary(start, files)


def _copy_data_beside(start: str, files: Files) -> None:
    """A bot runs in its start's folder, but its editor may have run it in the project's top."""
    if not (folder := posixpath.dirname(start)):
        return
    for path, content in list(files.items()):
        if suffix_of(path) not in (*SOURCES, *HEADERS, "jar") and not is_generated(path):
            files.setdefault(f"{folder}/{path}", content)


def _python(start: str, files: Files) -> Program:
    files.setdefault("termgames.py", _NO_TERMGAMES)
    if _stem(start) in sys.stdlib_module_names:  # Such a file would import itself.
        content = files.pop(start)
        start = posixpath.join(posixpath.dirname(start), "termgames_bot.py")
        files[start] = content
    return Program([PYTHON, "-u", "-X", "utf8", HERE + start], ["python"])


def _script_or_binary(start: str, files: Files) -> Program:
    content = files[start]
    if content.startswith(_PROGRAM_STARTS) and not content.startswith(b"#!"):
        return Program([HERE + start], [])
    words = ["sh"]
    if found := re.match(rb"#!\s*(?:\S*/env\s+(?:-S\s+)?)?(\S+)(.*)", content):
        # The student's own path to an interpreter means nothing on this computer.
        tool = posixpath.basename(found[1].decode(errors="replace"))
        words = [PYTHON, "-u"] if tool.startswith("python") else [tool]
        words += found[2].decode(errors="replace").split()
    languages = [
        name for name, tool in _TOOLS.items() if re.search(rb"(?<![\w.])%b\s" % tool, content)
    ]
    if "python" in languages:
        files.setdefault("termgames.py", _NO_TERMGAMES)
    return Program([*words, HERE + start], languages)


def _compiled(start: str, files: Files, compiler: Sequence[str], language: str) -> Program:
    own = {path: content for path, content in files.items() if not is_generated(path)}
    kinds = ("c",) if language == "c" else ("c", "cpp", "cc", "cxx")
    included = b"".join(re.findall(rb'#\s*include\s*"[^"]*"', b"\n".join(own.values())))
    sources = [start]
    for path, content in own.items():
        # A source with its own `main` is another program, and an included one is built already.
        name = os.fsencode(posixpath.basename(path))
        is_included = re.search(rb'["/]%b"' % re.escape(name), included)
        is_part = not (_MAIN.search(content) or is_test(path) or is_included)
        if suffix_of(path) in kinds and is_part and path != start:
            sources.append(path)
    flags = ["-O2", "-o", _BUILT]
    for folder in _folders_with_headers(own):
        # With these two flags, a student's own time.h cannot take the place of <time.h>.
        flags += "-iquote", folder, "-idirafter", folder
    build = [*compiler, *flags, *(f"./{path}" for path in sources), "-lm", "-pthread"]
    return Program([HERE + _BUILT], [language], build)


def _folders_with_headers(files: Files) -> list[str]:
    folders = {"."}
    for path in files:
        if suffix_of(path) in HEADERS:
            while path := posixpath.dirname(path):
                folders.add(f"./{path}")
    return sorted(folders)


def _java(start: str, files: Files) -> Program:
    """Java wants each file named after its public class, which an export does not keep."""
    others = [path for path in files if suffix_of(path) == "java" and path != start]
    main_class = _class_in(files[start], _stem(start))
    sources = {}
    compiled = {}
    for path in *others, start:
        content = files.pop(path)
        is_unwanted = posixpath.basename(path) == "module-info.java" or is_generated(path)
        if is_unwanted and path != start:
            continue
        proper_path = _class_in(content, _stem(path)).replace(".", "/") + ".java"
        sources[proper_path] = content
        # The compiler finds a test or another program by itself, if the bot needs it.
        is_apart = is_test(path) or b"org.junit" in content or _MAIN.search(content)
        compiled[proper_path] = path == start or not is_apart
    files |= sources
    jars = [path for path in files if suffix_of(path) == "jar" and not is_generated(path)]
    places = ["", posixpath.dirname(start), "src", "src/main/resources", *jars]
    class_path = os.pathsep.join(HERE + place for place in dict.fromkeys(places))
    build = ["javac", *(f"-J{flag}" for flag in _JAVA_FLAGS), "-encoding", "UTF-8", "-proc:none"]
    build += "-Xprefer:source", "-sourcepath", ".", "-cp", class_path, "-d", "."
    build += [f"./{path}" for path, is_wanted in compiled.items() if is_wanted]
    return Program(["java", *_JAVA_FLAGS, "-cp", class_path, main_class], ["java"], build)


def _class_in(source: bytes, default: str) -> str:
    """The whole name of the class that a Java file is for."""
    text = re.sub(r"(?s)//[^\n]*|/\*.*?\*/", "", source.decode(errors="replace"))
    package = re.search(r"\bpackage\s+([\w.]+)\s*;", text)
    public = re.search(r"(?m)^public\s+(?:\w+\s+)*?(?:class|enum|interface|record)\s+(\w+)", text)
    before_main = re.findall(r"(?m)^(?:final\s+)?class\s+(\w+)", text.split("void main")[0])
    if public:
        own = public[1]
    elif before_main:
        own = before_main[-1]
    else:
        own = default
    return f"{package[1]}.{own}" if package else own
