"""Questions and answers for the line modes."""

import getpass
import os
import select
import sys
import threading
import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import cache

MAX_LINE = 4096
_TOO_LONG = "." * MAX_LINE  # Any longer line becomes this, which answers no question.


class Prompter:
    def __init__(self, on_answer: Callable[[], object] = lambda: None) -> None:
        self._on_answer = on_answer

    def ask(self, prompt: str) -> str:
        """Read one line, stripped. Raises EOFError when the input ends."""
        if self.interactive:
            return self._edit(prompt)
        print(prompt, end="", flush=True)
        line = rest = sys.stdin.readline(MAX_LINE) if sys.stdin else ""
        if not line:
            raise EOFError
        while len(rest) == MAX_LINE and not rest.endswith("\n"):
            line = _TOO_LONG
            rest = sys.stdin.readline(MAX_LINE)
        self._on_answer()
        return line.lstrip("\ufeff").strip()

    def ask_secret(self, prompt: str) -> str:
        """Read one line without showing it, if the input is a terminal."""
        if not self.interactive:
            return self.ask(prompt)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", getpass.GetPassWarning)
            try:
                line = getpass.getpass(prompt, sys.stdout)
            except UnicodeDecodeError:
                line = ""
        self._on_answer()
        return line.strip()

    def _edit(self, prompt: str) -> str:
        with suppress(ImportError):  # Windows has no readline, and its console edits lines itself.
            import readline  # noqa: F401

            _watch_for_a_hangup()
        line = input(prompt)
        if len(line) > MAX_LINE:
            line = _TOO_LONG
        self._on_answer()
        return line.strip()

    @property
    def interactive(self) -> bool:
        """Whether a terminal echoes the answers, and so ends each prompt's line."""
        return bool(sys.stdin) and sys.stdin.isatty()


@cache
def _watch_for_a_hangup() -> None:
    """Some line editors read a terminal that has gone for ever, and no signal handler gets to run.

    An empty line in the terminal's place makes them return.
    """

    def watch() -> None:
        assert sys.platform != "win32"
        poll = select.poll()
        poll.register(0, select.POLLHUP)
        if poll.poll()[0][1] & select.POLLHUP:
            reading, writing = os.pipe()
            os.write(writing, b"\n")
            os.close(writing)
            os.dup2(reading, 0)

    if sys.platform != "win32" and os.isatty(0):
        threading.Thread(target=watch, daemon=True).start()
