"""Where an arena's rounds run: on this computer's cores, or on a Dask cluster."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing.connection import Connection, wait
from typing import TypeVar

from termgames.arena import process
from termgames.errors import Failure
from termgames.i18n import _
from termgames.text import fit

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
        with process.starting:
            for bot in list(process.running):
                bot.kill()
            os._exit(1)

    if sys.platform != "win32":
        os.setsid()
    signal.signal(signal.SIGINT, lambda *_signal: None)
    sys.stderr = open(os.devnull, "w")  # noqa: SIM115
    threading.Thread(target=end_with_the_arena, daemon=True).start()
