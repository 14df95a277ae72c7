"""Showing on standard error that a long command is getting on."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

WIDTH = 40
QUIET_SECONDS = 0.5  # Work that ends sooner than this needs no bar.


@contextmanager
def progress_bar() -> Iterator[Callable[[float], None]]:
    """Show a progress bar. It gives a function to call with how much is done, from 0 to 1."""
    watched = bool(sys.stderr and sys.stderr.isatty())
    next_report, line = time.monotonic() + QUIET_SECONDS, ""

    def report(done: float) -> None:
        nonlocal next_report, line
        if watched and time.monotonic() >= next_report:
            next_report = time.monotonic() + 0.1
            line = f"[{'#' * int(done * WIDTH):<{WIDTH}}] {done:.0%}"
            print(line, end="\r", file=sys.stderr, flush=True)

    try:
        yield report
    finally:
        if line:
            print(" " * len(line), end="\r", file=sys.stderr, flush=True)
