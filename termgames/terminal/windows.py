"""A Windows console, through windows-curses (PDCurses)."""

import ctypes
import curses
import os
import select
import signal
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from ctypes import wintypes

from termgames.drawing.canvas import Canvas
from termgames.terminal.base import NoTerminal, Terminal
from termgames.terminal.decoder import key_for
from termgames.terminal.display import Display
from termgames.terminal.events import Alert, Click, Event, Moment, Readable, Stop
from termgames.terminal.user import charset
from termgames.text import printable

assert sys.platform == "win32"

_STANDARD_INPUT = -10
_STANDARD_OUTPUT = -11
_LONGEST_WAIT_MS = 250  # A signal does not end a wait on the console.
_POLL_MS = 5  # A socket does not end it either.
_KEYS = {
    curses.KEY_UP: "up", curses.KEY_DOWN: "down", curses.KEY_LEFT: "left",
    curses.KEY_RIGHT: "right", curses.KEY_HOME: "home", curses.KEY_END: "end",
    curses.KEY_PPAGE: "pageup", curses.KEY_NPAGE: "pagedown", curses.KEY_DC: "delete",
    curses.KEY_BACKSPACE: "backspace", curses.KEY_ENTER: "enter",
    # PDCurses numbers the keypad's keys apart.
    450: "up", 456: "down", 452: "left", 454: "right", 449: "home", 455: "end",
    451: "pageup", 457: "pagedown", 459: "enter", 462: "delete",
}  # fmt: skip
# A quick second press arrives as a double click, and a quick release as a click.
_LEFT_PRESS = curses.BUTTON1_PRESSED | curses.BUTTON1_CLICKED | curses.BUTTON1_DOUBLE_CLICKED
_RIGHT_PRESS = curses.BUTTON3_PRESSED | curses.BUTTON3_CLICKED | curses.BUTTON3_DOUBLE_CLICKED
_RELEASE = curses.BUTTON1_RELEASED | curses.BUTTON3_RELEASED
_MOUSE = _LEFT_PRESS | _RIGHT_PRESS | _RELEASE | curses.REPORT_MOUSE_POSITION
_SIGNALS = {
    signal.SIGINT: Stop.INTERRUPT,
    signal.SIGBREAK: Stop.TERMINATE,
    signal.SIGTERM: Stop.TERMINATE,
}

_kernel = ctypes.WinDLL("kernel32")
_kernel.GetStdHandle.restype = wintypes.HANDLE


class WindowsTerminal(Terminal):
    def __init__(self, wants_256: bool) -> None:
        self.charset = charset()
        self.colors = 0
        self._input = _handle(_STANDARD_INPUT)
        self._output = _handle(_STANDARD_OUTPUT)
        # Asking also proves that they are consoles, without which initscr() ends the process.
        self._modes = [(handle, _mode(handle)) for handle in (self._input, self._output)]
        self._caught: list[Event] = []
        self._mouse = False
        self._held_button: Click | None = None
        self._title = ctypes.create_unicode_buffer(1024)
        _kernel.GetConsoleTitleW(self._title, len(self._title))
        self._previous = {number: signal.signal(number, self._catch) for number in _SIGNALS}

    def start(self) -> None:
        is_old_console = "WT_SESSION" not in os.environ
        self._display = Display(bold_shifts_colors=True, has_fine_blocks=not is_old_console)
        self.most_colors = self._display.colors
        self.colors = self._display.colors
        if hasattr(ctypes.WinDLL("ntdll"), "wine_get_version"):
            self.colors = min(self.colors, 8)  # Wine claims 256, and then prints their codes.
        self._display.window.keypad(True)  # noqa: FBT003
        self._display.window.nodelay(True)  # noqa: FBT003
        self._waiting()  # Wine's console echoes keys, and keeps them, until it is first asked.

    def close(self) -> None:
        self.announce("")
        with suppress(curses.error):
            curses.flushinp()
            curses.endwin()
        for handle, mode in self._modes:
            _kernel.SetConsoleMode(handle, mode)
        for number, handler in self._previous.items():
            signal.signal(number, handler)

    def now(self) -> int:
        return int(time.perf_counter() * 1000)  # Here, monotonic() moves in steps of 16 ms.

    def size(self) -> tuple[int, int]:
        return self._display.size()

    def show(self, canvas: Canvas, moment: Moment | None = None) -> None:
        if self._mouse != bool(canvas.hotspots):
            self._mouse = not self._mouse
            curses.mousemask(_MOUSE if self._mouse else 0)
            curses.mouseinterval(0)
        self._display.show(canvas)

    def wait(self, until: int | None, live: bool, sockets: Sequence[int] = ()) -> list[Event]:
        while True:
            events = self._read()
            if sockets and (ready := select.select(sockets, [], [], 0)[0]):
                events.append(Readable(frozenset(ready)))
            left = _LONGEST_WAIT_MS if until is None else until - self.now()
            if events or left <= 0:
                return events
            _kernel.WaitForSingleObject(
                self._input, min(left, _POLL_MS if sockets else _LONGEST_WAIT_MS)
            )

    def redraw(self) -> None:
        self._display.forget()

    def offer_copy(self, text: str) -> bool:
        if "WT_SESSION" in os.environ:  # The old console would print the sequence.
            super().offer_copy(text)
        return False  # PDCurses draws to a buffer of its own, so the sequence may never arrive.

    def announce(self, news: str) -> None:
        _kernel.SetConsoleTitleW(printable(news) or self._title.value)
        if news:
            curses.beep()

    def suspend(self) -> None:
        """Windows has no job control, so Ctrl-Z only pauses."""

    def _read(self) -> list[Event]:
        events = self._caught
        self._caught = []
        if (waiting := self._waiting()) < 0:
            return [Stop.HANGUP]
        for _ in range(waiting + 1):  # Curses may hold one more, such as a repeat.
            with suppress(curses.error):  # Not every console event is a key.
                if event := self._event(self._display.window.get_wch()):
                    events.append(event)
        return events

    def _waiting(self) -> int:
        """How many console events wait to be read; -1 if the console is gone."""
        records = ctypes.create_string_buffer(20 * 16)
        count = wintypes.DWORD()
        if not _kernel.PeekConsoleInputW(self._input, records, 16, ctypes.byref(count)):
            return -1
        return count.value

    def _event(self, key: int | str) -> Event | None:
        if isinstance(key, str):
            return key_for(key)
        if key == curses.KEY_RESIZE:
            curses.resize_term(0, 0)
            self.redraw()
            return Alert.UNSEEN
        if key == curses.KEY_MOUSE:
            # PDCurses also reports releases, other buttons and the wheel, whatever the mask.
            _, x, y, _, buttons = curses.getmouse()
            if buttons & curses.REPORT_MOUSE_POSITION:
                return self._held_button and self._held_button._replace(x=x, y=y, is_drag=True)
            click = Click(x, y, is_right=bool(buttons & _RIGHT_PRESS))
            is_down = buttons & (curses.BUTTON1_PRESSED | curses.BUTTON3_PRESSED)
            self._held_button = click if is_down else None
            return click if buttons & (_LEFT_PRESS | _RIGHT_PRESS) else None
        return _KEYS.get(key)

    def _catch(self, number: int, frame: object) -> None:
        self._caught.append(_SIGNALS[signal.Signals(number)])


def _handle(stream: int) -> wintypes.HANDLE:
    return wintypes.HANDLE(_kernel.GetStdHandle(stream))


def _mode(handle: wintypes.HANDLE) -> wintypes.DWORD:
    mode = wintypes.DWORD()
    if not _kernel.GetConsoleMode(handle, ctypes.byref(mode)):
        raise NoTerminal
    return mode
