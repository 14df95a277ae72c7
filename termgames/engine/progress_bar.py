"""Showing on standard error that a long command is getting on."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from termgames.i18n import _
from termgames.text import clock

WIDTH = 40
QUIET_SECONDS = 0.1  # Work that ends sooner than this needs no bar.


@contextmanager
def progress_bar(is_wanted: bool = True) -> Iterator[Callable[[float | None], None]]:
    """Show a progress bar. It gives a function to call with how much is done, from 0 to 1."""
    watched = is_wanted and bool(sys.stderr and sys.stderr.isatty())
    began, line = time.monotonic(), ""
    next_report = began + QUIET_SECONDS

    def report(done: float | None) -> None:
        nonlocal next_report, line
        if watched and time.monotonic() >= next_report:
            next_report = time.monotonic() + 0.1
            if done is None:  # A mark that moves along shows that it is still at work.
                line = f"[{'###':>{3 + int(next_report * 10) % (WIDTH - 2)}}".ljust(WIDTH + 1) + "]"
            else:
                line = f"[{'#' * int(done * WIDTH):<{WIDTH}}] {done:.0%}"
                if done and (spent := time.monotonic() - began) > 1:
                    left = clock(int(1000 * spent * (1 - done) / done))
                    line += " " + _("{time} left", time=left).ljust(16)
            print(line, end="\r", file=sys.stderr, flush=True)

    try:
        yield report
    finally:
        if line:
            print(" " * max(WIDTH + 7, len(line)), end="\r", file=sys.stderr, flush=True)
