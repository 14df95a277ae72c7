"""Long work, done in slices so that the screen never freezes.

Work is a generator that yields every few milliseconds, and returns its result. A screen hands it to
the app, a command runs it `with_progress`, and anything else can `finish` it at once.
"""

import sys
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from typing import Generic, ParamSpec, Protocol, TypeVar, cast

T = TypeVar("T")
U = TypeVar("U")
P = ParamSpec("P")
Work = Generator[float | None, None, T]  # Work yields how much is done, from 0 to 1, if it knows.

SLICE_SECONDS = 0.03
QUIET_SECONDS = 0.1  # Work that ends sooner than this needs no progress bar.
TQDM_FORMAT = "{l_bar}{bar}| {elapsed}<{remaining}"


def finish(work: Work[T]) -> T:
    """Do work at once."""
    try:
        while True:
            next(work)
    except StopIteration as end:
        result: T = end.value
        return result


def deferred(make: Callable[[], T]) -> Work[T]:
    """A quick call, as work that is done only once it is wanted."""
    yield from ()
    return make()


def then(work: Work[T], follow: Callable[[T], U]) -> Work[U]:
    return follow((yield from work))


def as_part(work: Work[T], done: float) -> Work[T]:
    """Work that is a small part of more, of which that much is done."""
    task = Task(work)
    task.run_slice()
    while not task.is_done:
        yield done
        task.run_slice()
    return finish(task.waiting())


def with_progress(work: Work[T]) -> T:
    """Do work at once, with a progress bar on standard error if that is a terminal."""
    task = Task(work)
    task.run_slice(QUIET_SECONDS)
    if not task.is_done and sys.stderr and sys.stderr.isatty():
        from tqdm import tqdm  # Loading tqdm is slow, and most work is quick.

        with tqdm(total=1, leave=False, bar_format=TQDM_FORMAT) as bar:
            while not task.is_done:
                bar.update((task.progress or 0) - bar.n)
                task.run_slice(QUIET_SECONDS)
    return finish(task.waiting())


class Task(Generic[T]):
    """Work that has been started. Several callers can wait for it, and it is done once."""

    def __init__(self, work: Work[T]) -> None:
        self._work = work
        self._error: Exception | None = None
        self._has_begun = False
        self.is_done = False
        self.progress: float | None = None

    def run_slice(self, seconds: float | None = None) -> None:
        self._has_begun = True
        stop = time.perf_counter() + (SLICE_SECONDS if seconds is None else seconds)
        try:
            while not self.is_done:
                self.progress = next(self._work)
                if time.perf_counter() >= stop:
                    return
        except StopIteration as end:
            self._result: T = end.value
            self.is_done = True
        except Exception as error:
            self._error = error
            self.is_done = True

    def cancel(self) -> None:
        """Stop the work, as its result is no longer wanted."""
        self.is_done = True

    def waiting(self) -> Work[T]:
        """Do what is left of it."""
        self.run_slice()
        while not self.is_done:
            yield self.progress
            self.run_slice()
        if self._error:
            raise self._error
        return self._result

    def poll(self) -> T | None:
        """The result, or None while the tick loop works on it in the background."""
        if scheduler := _scheduler.get():
            if not self._has_begun:
                self.run_slice()
            if not self.is_done:
                scheduler.background[self] = None
                return None
        return finish(self.waiting())


class Remembered(Generic[P, T]):
    """Work as a plain function that remembers its latest results.

    Rules simply call it. Whoever cannot wait does the work first, through `task`.
    """

    def __init__(self, work: Callable[P, Work[T]], most: int = 2) -> None:
        def start(*arguments: P.args, **named: P.kwargs) -> Task[T]:
            return Task(work(*arguments, **named))

        remembering = lru_cache(most)(start)
        self.task = cast(Callable[P, Task[T]], remembering)
        self.forget = remembering.cache_clear

    def __call__(self, *arguments: P.args, **named: P.kwargs) -> T:
        return finish(self.task(*arguments, **named).waiting())


class _Background(Protocol):
    is_done: bool

    def run_slice(self) -> None: ...


class Scheduler:
    """The tasks that a tick loop works on between its frames."""

    def __init__(self) -> None:
        self.background: dict[_Background, None] = {}

    @contextmanager
    def running(self) -> Iterator[None]:
        token = _scheduler.set(self)
        try:
            yield
        finally:
            _scheduler.reset(token)

    def run_slice(self) -> None:
        task = next(iter(self.background))
        task.run_slice()
        if task.is_done:
            del self.background[task]


_scheduler: ContextVar[Scheduler | None] = ContextVar("scheduler", default=None)
