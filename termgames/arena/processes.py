"""The arena's processes: one for each bot, and the workers that run the rounds."""

import json
import multiprocessing
import os
import secrets
import signal
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from math import inf
from multiprocessing.connection import Connection, wait
from typing import TypeVar

import psutil

from termgames.engine.bot import Fault, State
from termgames.errors import Failure
from termgames.files import cause_of
from termgames.i18n import _
from termgames.text import fit

# One bot's process, for one round. Whatever it does, it ends, and takes its children along.
START_SECONDS = 5  # The first answer may take this much longer.
EXIT_SECONDS = 0.5
MAX_LINE, MAX_ERRORS = 4096, 2000
MARK = "TERMGAMES_ARENA"  # Children inherit this variable, by which they are found.

running: set["BotProcess"] = set()
starting = threading.Lock()  # Whoever holds it knows that every bot is in `running`.


class BotProcess:
    def __init__(self, words: list[str], move_ms: int) -> None:
        """Start a bot. Raises Fault."""
        self._mark, self._older = secrets.token_hex(8), set(psutil.pids())
        self._seconds, self._extra = move_ms / 1000, START_SECONDS
        self._deadline, self._is_late, self._has_orphans = inf, False, False
        self._errors = b""
        try:
            with starting:
                self._process = subprocess.Popen(
                    words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                    env=os.environ | {MARK: self._mark}, start_new_session=True,
                )  # fmt: skip
                running.add(self)
        except OSError as error:
            raise Fault("start", cause_of(error)) from None
        assert self._process.stdin and self._process.stdout
        self._input, self._output = self._process.stdin, self._process.stdout
        self._is_over = threading.Event()
        self._reader = threading.Thread(target=self._keep_errors, daemon=True)
        self._reader.start()
        threading.Thread(target=self._watch_clock, daemon=True).start()

    @property
    def errors(self) -> str:
        """The end of what it has written to its standard error."""
        return self._errors.decode(errors="replace")

    def ask(self, state: State) -> str:
        """Send a state, and return the answer. Raises Fault."""
        self._deadline = deadline = time.monotonic() + self._seconds + self._extra
        with suppress(OSError):  # What it wrote before it ended still counts.
            self._input.write(json.dumps(state).encode() + b"\n")
            self._input.flush()
        answer = self._output.readline(MAX_LINE)
        self._deadline, self._extra = inf, 0
        if self._is_late or time.monotonic() > deadline:
            raise Fault("crash" if self._has_orphans else "timeout")
        if not answer.endswith(b"\n"):
            raise Fault("flood" if len(answer) == MAX_LINE else "crash")
        return answer.decode(errors="replace").lstrip("\ufeff").strip()

    def finish(self, result: State) -> None:
        """Tell it the result, and let it end. Raises Fault if it has left a mess."""
        self._deadline = time.monotonic() + EXIT_SECONDS
        with suppress(OSError), self._input:
            self._input.write(json.dumps(result).encode() + b"\n")
        unasked = self._output.read(MAX_LINE)
        # Many a bot answers the result too, so one more line is allowed.
        if len(unasked) == MAX_LINE or len(unasked.split(b"\n")) > 2:
            raise Fault("flood")
        self._process.wait()
        if self._has_orphans or (not self._is_late and self._family()):
            raise Fault("children")

    def close(self) -> None:
        self._is_over.set()
        self.kill()
        self._process.wait()
        self._reader.join(EXIT_SECONDS)
        for pipe in self._input, self._output:
            with suppress(OSError):
                pipe.close()
        running.discard(self)

    def kill(self) -> None:
        family = self._family()
        self._process.kill()
        while family:
            for member in family:
                with suppress(psutil.Error):
                    member.kill()
            family = [member for member in self._family() if member not in family]

    def _family(self) -> list[psutil.Process]:
        """Its living descendants, with those that have been cut loose from it."""
        found = []
        for pid in set(psutil.pids()) - self._older - {self._process.pid}:
            with suppress(psutil.Error, OSError):
                each = psutil.Process(pid)
                is_in_session = sys.platform != "win32" and os.getsid(pid) == self._process.pid
                is_ours = is_in_session or each.environ().get(MARK) == self._mark
                if is_ours and each.status() != psutil.STATUS_ZOMBIE:
                    found.append(each)
        return found

    def _watch_clock(self) -> None:
        """Killing a bot that is late is what ends the wait for it."""
        while not self._is_over.wait(0.02):
            if time.monotonic() > self._deadline:
                self._is_late, self._has_orphans = True, self._process.poll() is not None
                self.kill()
                return

    def _keep_errors(self) -> None:
        assert self._process.stderr
        with self._process.stderr as pipe:
            while chunk := os.read(pipe.fileno(), 2**16):
                self._errors = (self._errors + chunk)[-MAX_ERRORS:]


J = TypeVar("J")
R = TypeVar("R")
JOBS_AHEAD = 16  # This many jobs are handed out for each worker, so that a slow one stops nobody.


def in_order(
    executor: Executor, workers: int, run: Callable[[J], R], jobs: Iterable[J]
) -> Iterator[R]:
    """Each job's result, in the order of the jobs. Unlike `map`, it holds only a few at a time."""
    waiting: deque[Future[R]] = deque()
    for job in jobs:
        waiting.append(executor.submit(run, job))
        if len(waiting) >= JOBS_AHEAD * workers:
            yield waiting.popleft().result()
    while waiting:
        yield waiting.popleft().result()


@contextmanager
def local(workers: int) -> Iterator[tuple[Executor, int]]:
    context = multiprocessing.get_context("spawn")
    # The workers watch this pipe. The system closes it however the arena ends.
    lifeline, arenas_end = context.Pipe(duplex=False)
    with (
        ProcessPoolExecutor(workers, context, _start_worker, (lifeline,)) as pool,
        lifeline,
        arenas_end,
    ):
        yield pool, workers
        pool.shutdown()


@contextmanager
def on_cluster(address: str) -> Iterator[tuple[Executor, int]]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise Failure(_("--scheduler needs Dask: pip install 'termgames[cluster]'")) from None
    try:
        client = Client(address, timeout=5, set_as_default=False)
    except (OSError, ValueError):
        raise Failure(
            _("no Dask scheduler answers at {address}", address=fit(address, 80))
        ) from None
    with client:
        try:
            yield client.get_executor(pure=False), max(1, sum(client.nthreads().values()))
        except (KilledWorker, CancelledError):  # One round lost several workers, or all is gone.
            raise BrokenExecutor from None


def _start_worker(lifeline: Connection) -> None:
    """Have a worker outlive the arena just long enough to end its bots."""

    def end_with_the_arena() -> None:
        wait([lifeline])
        with starting:
            for bot in list(running):
                bot.kill()
            os._exit(1)

    if sys.platform != "win32":
        os.setsid()
    signal.signal(signal.SIGINT, lambda *_signal: None)
    sys.stderr = open(os.devnull, "w")  # noqa: SIM115
    threading.Thread(target=end_with_the_arena, daemon=True).start()
