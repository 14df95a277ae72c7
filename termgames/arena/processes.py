"""One bot's process, in a private copy of its files. It always ends, and leaves nothing."""

from __future__ import annotations

import os
import secrets
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

import psutil
from msgspec import json

import termgames
from termgames import confine
from termgames.arena.entrants import Entrant
from termgames.arena.programs import HEAP, HERE, PYTHON
from termgames.engine.adapter import State
from termgames.engine.bot import Fault
from termgames.errors import Failure
from termgames.files import cause_of
from termgames.i18n import _
from termgames.text import fit

START_SECONDS = 5  # The first answer may take this much more CPU time.
SLEEP_SECONDS = 2  # A bot may sleep for this long in a move, and three times the move's limit more.
EXIT_SECONDS = 0.5
BUILD_SECONDS = 60
BUILD_MB = 2048
TICK_SECONDS = 0.02
MAX_LINE = 4096
MAX_ERRORS = 2000
MAX_PROCESSES = 32
MAX_WRITTEN_MB = 256
MARK = "TERMGAMES_ARENA"  # Children inherit this variable, by which they are found.

running: set[BotProcess] = set()
starting = threading.Lock()  # Whoever holds it knows that every bot is in `running`.
NAME_MAX = 255  # No file system takes a longer name.
LONGEST_PATH = 900  # With its folder, a path then stays within macOS's limit.


class Limits(NamedTuple):
    move_ms: int = 1000
    memory_mb: int = 512
    is_confined: bool = True


def check_computer(tools: Mapping[str, str], is_confined: bool) -> None:
    """Raises Failure unless bots can be run here. That is never a bot's fault."""
    for tool, name in tools.items():
        _find(tool, name)
    try:
        if is_confined:
            confine.check()
    except Failure as error:
        message = _("{cause}: to run bots with your own rights, add --unconfined")
        raise Failure(message.format(cause=error)) from None


def build(entrant: Entrant, limits: Limits) -> Entrant:
    """The entrant with what its build has made, or else with no command and the build's errors."""
    limits = Limits(1000 * BUILD_SECONDS, BUILD_MB, limits.is_confined)
    try:
        with BotProcess(entrant._replace(command=entrant.build, folder=""), limits) as process:
            if process.run_to_its_end() == 0:
                made = (path for path in process.folder.rglob("*") if not path.is_symlink())
                files = {p.relative_to(process.folder).as_posix(): p for p in made if p.is_file()}
                contents = tuple((name, path.read_bytes()) for name, path in files.items())
                return entrant._replace(files=contents, build=())
            errors = process.take_errors(from_the_start=True)
    except Fault as fault:
        errors = fault.detail
    return entrant._replace(command=(), files=(), build=(), errors=errors)


class BotProcess(ExitStack):
    def __init__(self, entrant: Entrant, limits: Limits) -> None:
        """Start a bot. Raises Fault if that is the bot's own fault, and otherwise Failure."""
        super().__init__()
        self._limits = limits
        self._mark = secrets.token_hex(8)
        self._older = set(psutil.pids())
        self._move = 0  # The count is odd while a move is awaited.
        self._ends_at: float | None = None
        self._breach = ""  # A bot that has been killed has broken this limit.
        self.was_waiting = False  # It has used no CPU for longer than a move may take.
        self._errors_taken = 0
        self._is_over = threading.Event()
        try:
            with starting:
                self._start(entrant)
                running.add(self)
        except BaseException:
            self.close()
            raise
        watcher = threading.Thread(target=self._watch, daemon=True)
        watcher.start()
        self.callback(self._stop, watcher)

    def ask(self, state: State) -> str:
        """Send a state, and return the answer. Raises Fault."""
        self._move += 1
        with suppress(OSError):  # What it wrote before it ended still counts.
            self._input.write(_line(state))
            self._input.flush()
        answer = self._output.readline(MAX_LINE)
        self._move += 1
        line = answer.decode(errors="replace").lstrip("\ufeff").strip()
        if self._breach or not answer.endswith(b"\n"):
            raise Fault(
                self._breach or ("flood" if len(answer) == MAX_LINE else "crash"), line[:60]
            )
        return line

    def finish(self, result: State) -> None:
        """Tell it the result, and give it a moment to end. Nothing that it does now counts."""
        self._ends_at = time.monotonic() + EXIT_SECONDS
        with suppress(OSError), self._input:
            self._input.write(_line(result))
        self._output.read(MAX_LINE)

    def run_to_its_end(self) -> int:
        """Run a program that plays no game, and return its exit status."""
        self._move += 1
        self._input.close()
        while self._output.read(MAX_LINE):
            pass
        return self._process.wait()

    def take_errors(self, from_the_start: bool = False) -> str:
        """What it has written to its standard error since the last call: the end, or the start."""
        if not (size := self._errors.tell()):
            return ""
        self._errors.seek(0 if from_the_start else max(0, size - MAX_ERRORS))
        text = (self._errors.read(MAX_ERRORS) or b"").decode(errors="replace")
        self._errors.seek(0)
        self._errors.truncate()
        self._errors_taken += size
        return text.replace(f"{self.folder}{os.sep}", "")

    def abandon(self) -> None:
        """End it and remove its files, from any thread."""
        self._kill()
        shutil.rmtree(self.folder, ignore_errors=True)

    def _start(self, entrant: Entrant) -> None:
        try:
            private = tempfile.TemporaryDirectory(prefix="termgames-", ignore_cleanup_errors=True)
            self.folder = folder = Path(self.enter_context(private))
            self._errors = self.enter_context(tempfile.TemporaryFile(buffering=0))  # noqa: SIM115
            _write(folder, entrant)
        except OSError as error:
            raise Failure(
                _("a bot's folder cannot be made: {cause}", cause=cause_of(error))
            ) from None
        heap = f"-Xmx{self._limits.memory_mb * 3 // 4}m"
        words = [
            word.replace(HERE, f"{folder}{os.sep}").replace(HEAP, heap) for word in entrant.command
        ]
        if HERE not in entrant.command[0]:
            words[0] = _find(words[0], entrant.name)
        if not self._limits.is_confined:
            self._launch(words, entrant, dict(os.environ), restrict=None)
            return
        # A `run` script may call any of the usual tools.
        tools = [sys.executable, *filter(None, map(shutil.which, ("node", "java")))]
        if HERE not in entrant.command[0]:
            tools.append(words[0])
        path = [*map(os.path.dirname, tools), "/usr/local/bin", "/usr/bin", "/bin"]
        environment = {"PATH": ":".join(path), "LANG": "C.UTF-8", "PYTHONUNBUFFERED": "1"}
        environment |= {"HOME": str(folder), "TMPDIR": str(folder)}
        with confine.confinement(
            readable=confine.needed_by([*tools, f"{sys.base_prefix}/bin/python3"]),
            writable=[str(folder)],
            # `_watch` holds it to its memory. This looser limit stops a sudden leap.
            memory_mb=2 * self._limits.memory_mb + 512,
            file_mb=MAX_WRITTEN_MB,
            hidden=termgames.__path__[0],  # The package has the computer's own players.
        ) as restrict:
            self._launch(words, entrant, environment, restrict)

    def _launch(
        self,
        words: Sequence[str],
        entrant: Entrant,
        environment: dict[str, str],
        restrict: Callable[[], None] | None,
    ) -> None:
        environment[MARK] = self._mark
        if not entrant.is_typed:  # Editors let Python import from the top of a project.
            paths = str(self.folder), environment.get("PYTHONPATH")
            environment["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
        is_in_place = entrant.is_typed and not restrict
        try:
            self._process = subprocess.Popen(
                words,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._errors,
                env=environment,
                cwd=None if is_in_place else self.folder / entrant.folder,
                start_new_session=True,
                preexec_fn=restrict,
            )
        except subprocess.SubprocessError:
            raise Failure(_("the kernel has refused to confine a bot: see --unconfined")) from None
        except ValueError as error:
            raise Fault("start", str(error)) from None
        except OSError as error:
            if HERE not in entrant.command[0] and error.filename == words[0]:
                raise Failure(f"{words[0]}: {cause_of(error)}") from None
            if sys.platform == "linux" and os.statvfs(self.folder).f_flag & os.ST_NOEXEC:
                message = _("no program can run in {folder}: set TMPDIR to another folder")
                raise Failure(message.format(folder=self.folder.parent)) from None
            raise Fault("start", cause_of(error)) from None
        assert self._process.stdin
        assert self._process.stdout
        self._input = self._process.stdin
        self._output = self._process.stdout

    def _stop(self, watcher: threading.Thread) -> None:
        self._is_over.set()
        watcher.join()
        self._kill()
        self._process.wait()
        for pipe in self._input, self._output:
            with suppress(OSError):
                pipe.close()
        running.discard(self)

    def _kill(self) -> None:
        # Until it has been waited for, its number is still its own, and so is its group's.
        if sys.platform != "win32" and self._process.returncode is None:
            with suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
        killed: list[psutil.Process] = []
        while family := [each for each in self._family() if each not in killed]:
            for member in family:
                with suppress(psutil.Error):
                    member.kill()
            killed += family

    def _family(self) -> list[psutil.Process]:
        """Itself and its descendants, with those that have been cut loose from it."""
        found = []
        for pid in set(psutil.pids()) - self._older:
            with suppress(psutil.Error, OSError):
                is_ours = pid == self._process.pid and self._process.returncode is None
                if sys.platform != "win32":
                    is_ours = os.getsid(pid) == self._process.pid
                # A confined process cannot leave its session.
                if not (is_ours or self._limits.is_confined):
                    is_ours = psutil.Process(pid).environ().get(MARK) == self._mark
                if is_ours:
                    found.append(psutil.Process(pid))
        return found

    def _watch(self) -> None:
        """Kill it when it goes over a limit. That is also what ends the wait for its answer."""
        move = 0
        cpu_before = 0.0
        last_cpu = 0.0
        asleep = 0.0
        seconds = self._limits.move_ms / 1000
        while not self._is_over.wait(TICK_SECONDS):
            family = self._family()
            cpu, memory, written = _usage(family)
            # What it has used of this move before now is not held against it.
            if move != self._move:
                move = self._move
                cpu_before = cpu
                asleep = 0
            elif cpu == last_cpu and not any(map(_is_runnable, family)):
                asleep += TICK_SECONDS
            last_cpu = cpu
            extra = START_SECONDS * (move == 1)
            self.was_waiting = asleep > SLEEP_SECONDS + 3 * seconds
            is_late = self.was_waiting or cpu - cpu_before > seconds + extra
            breaches = {
                "timeout": move % 2 and is_late,
                "memory": memory > self._limits.memory_mb * 2**20,
                "children": len(family) > MAX_PROCESSES,
                "flood": written - self._errors_taken > MAX_WRITTEN_MB * 2**20,
                "end": self._ends_at and time.monotonic() > self._ends_at,
            }
            if breach := next(filter(breaches.get, breaches), ""):
                self._breach = breach
                self._kill()
                return


def _line(state: State) -> bytes:
    """A state with a space after each comma and colon, which a bot with no parser may look for."""
    return json.format(json.encode(state), indent=0) + b"\n"


def _write(folder: Path, entrant: Entrant) -> None:
    if _is_writable(entrant.folder):
        (folder / entrant.folder).mkdir(parents=True, exist_ok=True)
    for name, content in entrant.files:
        # Where one name is both a file and a folder, or is too long, the bot does without.
        with suppress(FileExistsError, NotADirectoryError, IsADirectoryError):
            if _is_writable(name):
                path = folder / name
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
                path.chmod(0o700)


def _is_writable(path: str) -> bool:
    with suppress(UnicodeError):
        longest_name = max(map(len, os.fsencode(path).split(b"/")))
        return longest_name <= NAME_MAX and len(path) < LONGEST_PATH
    return False


def _find(tool: str, name: str) -> str:
    if path := sys.executable if tool == PYTHON else shutil.which(tool):
        return os.path.abspath(path)
    raise Failure(_("{name} needs {tool}, which is not installed", name=name, tool=fit(tool, 60)))


def _usage(family: Sequence[psutil.Process]) -> tuple[float, int, int]:
    """The seconds of CPU time, the bytes of memory and the bytes written, of all together."""
    cpu = 0.0
    memory = 0
    written = 0
    for member in family:
        with suppress(psutil.Error):
            cpu += sum(member.cpu_times()[:4])
            memory += member.memory_info().rss
            if sys.platform == "linux":
                written += member.io_counters().write_chars
    return cpu, memory, written


def _is_runnable(process: psutil.Process) -> bool:
    """Whether any of its threads only waits for a core or the disk. Only Linux can tell."""
    with suppress(psutil.Error):
        threads = process.threads() if sys.platform == "linux" else ()
        busy = psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP
        return any(psutil.Process(thread.id).status() in busy for thread in threads)
    return False
