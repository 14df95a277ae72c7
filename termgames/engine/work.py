"""Long work, done in slices so that the screen never freezes.

Work is a generator that yields every few milliseconds, and returns its result. A `Task` runs it.
Outside the tick loop, as for a bot or a command, a task simply runs to its end.
"""

import time
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from typing import Any, Generic, TypeVar

T = TypeVar("T")
Work = Generator[float | None, None, T]  # It yields how much is done, from 0 to 1, if it knows.
SLICE_SECONDS = 0.03


class Task(Generic[T]):
    def __init__(self, work: Work[T]) -> None:
        self._work = work
        self._error: Exception | None = None
        self._has_begun = self.is_done = False
        self.progress: float | None = None

    def run_slice(self) -> None:
        self._has_begun, stop = True, time.perf_counter() + SLICE_SECONDS
        try:
            while not self.is_done:
                self.progress = next(self._work)
                if time.perf_counter() >= stop:
                    return
        except StopIteration as end:
            self._result: T = end.value
            self.is_done = True
        except Exception as error:
            self._error, self.is_done = error, True

    def cancel(self) -> None:
        """Stop the work, as its result is no longer wanted."""
        self.is_done = True

    def result(self) -> T:
        """The result, which the caller cannot do without.

        While a key is being handled, work that takes more than a slice raises `Busy`.
        """
        self.run_slice()
        if not self.is_done:
            self._finish()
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
        return self.result()

    def _finish(self) -> None:
        from termgames.engine.progress_bar import progress_bar

        scheduler = _scheduler.get()
        if scheduler and scheduler.may_interrupt:
            raise Busy(self)
        with progress_bar(is_wanted=not scheduler) as report:
            while not self.is_done:
                report(self.progress)
                self.run_slice()


class Busy(Exception):
    """A key needs a task's result. The loop shows its progress, and then handles the key again."""

    def __init__(self, task: Task[Any]) -> None:
        self.task = task


class Scheduler:
    """The tasks that a tick loop works on between its frames."""

    def __init__(self) -> None:
        self.background: dict[Task[Any], None] = {}
        self.may_interrupt = False

    @contextmanager
    def running(self) -> Iterator[None]:
        token = _scheduler.set(self)
        try:
            yield
        finally:
            _scheduler.reset(token)

    def interruptibly(self, ask: Callable[[], T]) -> T:
        """Call `ask`, which must change nothing before it has the results that it needs."""
        self.may_interrupt = True
        try:
            return ask()
        finally:
            self.may_interrupt = False

    def run_slice(self) -> None:
        task = next(iter(self.background))
        task.run_slice()
        if task.is_done:
            del self.background[task]


_scheduler: ContextVar[Scheduler | None] = ContextVar("scheduler", default=None)


def shared_task(most: int) -> Callable[[Callable[..., Work[T]]], Callable[..., Task[T]]]:
    """Make a function of work give a task: the same one for the same arguments."""
    return lambda work: lru_cache(most)(lambda *arguments: Task(work(*arguments)))


def finish(work: Work[T]) -> T:
    """Do work at once."""
    try:
        while True:
            next(work)
    except StopIteration as end:
        result: T = end.value
        return result
