"""Questions and answers for the line modes."""

import getpass
import sys
import warnings
from collections.abc import Callable
from contextlib import suppress

MAX_LINE = 4096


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
            line, rest = "." * MAX_LINE, sys.stdin.readline(MAX_LINE)  # No answer is that long.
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
        line = input(prompt)[:MAX_LINE]
        self._on_answer()
        return line.strip()

    @property
    def interactive(self) -> bool:
        """Whether a terminal echoes the answers, and so ends each prompt's line."""
        return bool(sys.stdin) and sys.stdin.isatty()
