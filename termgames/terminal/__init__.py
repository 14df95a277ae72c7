"""The only package that knows curses, signals and the differences between platforms."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress

from termgames.errors import Failure
from termgames.i18n import _
from termgames.terminal.base import NoTerminal, Terminal


def require_terminal() -> None:
    if not (sys.stdin and sys.stdout and sys.stdin.isatty() and sys.stdout.isatty()):
        raise NoTerminal


def read_input(prompt: str, most: int, is_enough: Callable[[str], bool]) -> bytes:
    """Read standard input to its end. A terminal is read until a line makes the text enough."""
    if sys.platform == "win32" or not (sys.stdin and sys.stdin.isatty()):
        return sys.stdin.buffer.read(most) if sys.stdin else b""
    import select
    import termios
    import tty

    usual = termios.tcgetattr(0)
    data = b""
    try:
        tty.setcbreak(0, termios.TCSANOW)  # In line mode, a terminal would cut a long line.
        print(prompt, file=sys.stderr, flush=True)
        while len(data) < most and b"\x04" not in data and (more := os.read(0, 2**16)):
            data += more
            is_resting = more.endswith((b"\n", b"\r")) and not select.select([0], [], [], 0.1)[0]
            if is_resting and is_enough(data.decode(errors="replace")):
                break
    finally:
        termios.tcsetattr(0, termios.TCSAFLUSH, usual)
    return data


def reattach_input() -> None:
    """Read keys from the terminal again, after a pipe has been read to its end."""
    if sys.platform != "win32" and sys.stdout and sys.stdout.isatty():
        with suppress(OSError), open(os.ttyname(1), "rb") as terminal:
            os.dup2(terminal.fileno(), 0)


def open_terminal(wants_256: bool) -> Terminal:
    try:
        if sys.platform == "win32":
            from termgames.terminal.windows import WindowsTerminal as PlatformTerminal
        else:
            from termgames.terminal.posix import PosixTerminal as PlatformTerminal
    except ImportError:
        raise Failure(_("this Python has no curses module; --plain works without it")) from None
    return PlatformTerminal(wants_256)
