"""Where an arena's rounds run: on this computer's cores, or on a Dask cluster."""

import multiprocessing
import os
import pickle
import platform
import signal
import sys
import threading
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from importlib.metadata import version
from multiprocessing.connection import Connection, wait
from typing import NamedTuple, TypeVar

from termgames import __version__
from termgames.arena import processes
from termgames.arena.entrants import Entrant
from termgames.errors import Failure
from termgames.i18n import _
from termgames.text import fit

R = TypeVar("R")
JOBS_AHEAD = 16  # Each worker is handed several jobs ahead, so that a slow one stops nobody.


class Workers(NamedTuple):
    executor: Executor
    size: int
    # Among a job's arguments, a stand-in takes an entrant's place. On a cluster that is a reference
    # to a copy which the scheduler keeps.
    share: Callable[[Entrant], Entrant]
    # This runs a job once on each computer, and gives its text by that computer's address.
    on_each: Callable[[Callable[[], str]], Mapping[str, str]]

    def in_order(self, submits: Iterable[Callable[[Executor], Future[R]]]) -> Iterator[R]:
        """Each job's result, in the order of the jobs. It holds only a few at a time."""
        waiting: deque[Future[R]] = deque()
        for submit in submits:
            waiting.append(submit(self.executor))
            if len(waiting) >= JOBS_AHEAD * self.size:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()


@contextmanager
def local(size: int, tools: Mapping[str, str], is_confined: bool) -> Iterator[Workers]:
    """Workers on this computer. `tools` has each program that is needed, with a bot's name."""
    processes.check_computer(tools, is_confined)
    context = multiprocessing.get_context("spawn")
    # The workers watch this pipe. The system closes it however the arena ends.
    lifeline, arenas_end = context.Pipe(duplex=False)
    with (
        ProcessPoolExecutor(size, context, _start_worker, (lifeline,)) as pool,
        lifeline,
        arenas_end,
    ):

        def on_each(job: Callable[[], str]) -> dict[str, str]:
            return {"": pool.submit(job).result()}

        yield Workers(pool, size, lambda entrant: entrant, on_each)
        pool.shutdown()


@contextmanager
def on_cluster(address: str, tools: Mapping[str, str], is_confined: bool) -> Iterator[Workers]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise Failure(_("--scheduler needs Dask: pip install 'termgames[cluster]'")) from None
    try:
        client = Client(address, timeout=5, set_as_default=False)
    except (OSError, ValueError):
        message = _("no Dask scheduler answers at {address}", address=fit(address, 80))
        raise Failure(message) from None
    with client:
        if not (size := sum(client.nthreads().values())):
            raise Failure(_("the cluster has no workers"))
        try:
            versions = {_("the scheduler"): client.run_on_scheduler(version, "termgames")}
        except ImportError:
            raise Failure(_("termgames is not installed on the scheduler")) from None
        versions |= client.run(version, "termgames", on_error="return")
        for place in (place for place, found in versions.items() if found != __version__):
            raise Failure(_("{place} needs termgames {version}", place=place, version=__version__))
        checks = client.run(processes.check_computer, tools, is_confined, on_error="return")
        for place in (place for place, fault in checks.items() if fault):
            raise Failure(f"{place}: {checks[place]}")
        if len(set(client.run(platform.machine).values())) > 1:
            raise Failure(_("the cluster's workers have different kinds of processor"))

        def share(entrant: Entrant) -> Entrant:
            """Scattered data is lost with its worker, but Dask makes a job's result again."""
            with warnings.catch_warnings():
                warnings.filterwarnings("ignore", "Sending large graph")
                shared: Entrant = client.submit(pickle.loads, pickle.dumps(entrant), pure=False)
            return shared

        def on_each(job: Callable[[], str]) -> dict[str, str]:
            answers = client.run(job, on_error="return")
            return {place: str(answer) for place, answer in answers.items()}

        try:
            yield Workers(client.get_executor(pure=False), size, share, on_each)
        except (KilledWorker, CancelledError):  # One round lost several workers, or all is gone.
            raise BrokenExecutor from None


def _start_worker(lifeline: Connection) -> None:
    """Have a worker outlive the arena just long enough to end its bots."""

    def end_with_the_arena() -> None:
        wait([lifeline])
        with processes.starting:
            for bot in list(processes.running):
                bot.abandon()
            os._exit(1)

    if sys.platform != "win32":
        os.setsid()
    signal.signal(signal.SIGINT, lambda *_signal: None)
    sys.stderr = open(os.devnull, "w")  # noqa: SIM115
    threading.Thread(target=end_with_the_arena, daemon=True).start()
