"""A terminal on Linux or macOS: curses for output, and select() for everything else."""

import curses
import os
import select
import signal
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from math import inf

from termgames.drawing.canvas import Canvas
from termgames.drawing.style import BASIC_COLORS
from termgames.terminal.base import NoTerminal, Terminal
from termgames.terminal.decoder import Decoder, StatusAnswer
from termgames.terminal.display import Display
from termgames.terminal.events import REQUEST, Alert, Event, Link, Moment, Readable, Stop
from termgames.terminal.user import charset
from termgames.text import printable, to_ascii

assert sys.platform != "win32"

_EVENTS: dict[int, Event] = {
    signal.SIGHUP: Stop.HANGUP,
    signal.SIGINT: Stop.INTERRUPT,
    signal.SIGQUIT: Stop.TERMINATE,
    signal.SIGTERM: Stop.TERMINATE,
    signal.SIGTSTP: Alert.SUSPEND,
    signal.SIGCONT: Alert.UNSEEN,
    signal.SIGWINCH: Alert.UNSEEN,
}


class Signals:
    """The signals that end or disturb a round.

    Create this before curses starts, or curses installs handlers of its own.
    """

    def __init__(self) -> None:
        self.descriptor, self._wakeup = os.pipe()
        os.set_blocking(self.descriptor, False)
        os.set_blocking(self._wakeup, False)
        signal.set_wakeup_fd(self._wakeup, warn_on_full_buffer=False)
        self._caught: list[Event] = []
        # A host that ignores SIGTSTP has no shell for the player to return from.
        self.may_suspend = signal.getsignal(signal.SIGTSTP) != signal.SIG_IGN
        self._previous = {number: signal.signal(number, self._catch) for number in _EVENTS}

    @property
    def stopping(self) -> bool:
        return any(isinstance(event, Stop) for event in self._caught)

    def take(self) -> list[Event]:
        with suppress(BlockingIOError):
            os.read(self.descriptor, 4096)
        caught = self._caught
        self._caught = []
        return list(dict.fromkeys(caught))

    def stop_job(self) -> None:
        """Do what Ctrl-Z does; returns on `fg`."""
        signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        with suppress(OSError):
            if os.tcgetpgrp(0) == os.getpgrp():
                os.killpg(os.getpgrp(), signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, self._catch)

    def close(self) -> None:
        signal.set_wakeup_fd(-1)
        for number, handler in self._previous.items():
            signal.signal(number, handler)
        os.close(self.descriptor)
        os.close(self._wakeup)

    def _catch(self, number: int, frame: object) -> None:
        self._caught.append(_EVENTS[number])
        if number == signal.SIGHUP:  # A second one must not cut the saving short.
            self._previous[signal.SIGHUP] = signal.SIG_IGN


_INPUT = 0
_OUTPUT = 1
_FOCUS_AND_PASTE = b"\x1b[?1004%c\x1b[?2004%c"
# Many terminals send a notch of the wheel as three arrows, unless they are told not to.
_WHEEL_AS_ARROWS = b"\x1b[?1007%c"
_MOUSE = b"\x1b[?1000%c\x1b[?1002%c\x1b[?1006%c"
_SYNCHRONIZED = b"\x1b[?2026%c"  # A terminal shows nothing of a frame until it has all of it.
_TITLE = b"\x1b]2;%b\a"
_SAVE_TITLE = b"\x1b[22;2t"
_RESTORE_TITLE = b"\x1b[23;2t"
# screen's entry comes first because it asks the least of a terminal that we do not know.
_STAND_IN_TERMS = "screen-256color", "xterm-256color", "xterm", "vt100"
# These names promise only eight colours, though the terminals that give them mostly have 256.
_MODEST_TERMS = "xterm", "putty", "screen"


class PosixTerminal(Terminal):
    def __init__(self, wants_256: bool) -> None:
        self.charset = charset()
        self.colors = 0
        self._is_sure_of_256 = _is_sure_of_256()
        self._has_a_window = _has_a_window()
        _load_terminfo(wants_256)
        self._signals = Signals()
        self.link = Link()
        self._decoder = Decoder()
        self._is_active = False
        self._mouse = False
        self._live = False
        self._gone = False
        self._has_set_title = False

    def start(self) -> None:
        self._display = Display()
        # Until it has been ended once, ncurses sends a frame in pieces, one for each cursor move.
        with suppress(curses.error):
            curses.endwin()
        self.most_colors = self._display.colors
        self.colors = (
            self.most_colors if self._is_sure_of_256 else min(self.most_colors, BASIC_COLORS)
        )
        if self._has_a_window:
            self._display.synchronized = self._synchronized
        curses.typeahead(-1)  # Otherwise pending keys would cut a frame short.
        self._take_over()

    def close(self) -> None:
        self._hand_back()
        self._signals.close()

    def now(self) -> int:
        return self.link.clock(_real_ms())

    def size(self) -> tuple[int, int]:
        return self._display.size()

    def show(self, canvas: Canvas, moment: Moment | None = None) -> None:
        if not self._is_active or (self.link.behind and self._live):
            return
        self._report_mouse(bool(canvas.hotspots))
        cells = self._display.show(canvas)
        if self.link.ask_after_frame(cells, _real_ms(), self._live, moment):
            self._send(REQUEST)

    def wait(self, until: int | None, live: bool, sockets: Sequence[int] = ()) -> list[Event]:
        link = self.link
        self._live = live
        descriptors = [_INPUT, self._signals.descriptor, *sockets]
        while True:
            was_behind = link.behind
            ready = select.select(descriptors, [], [], self._timeout(until))[0]
            now = _real_ms()
            events = self._take(ready, sockets) if ready else []
            if _INPUT not in ready:
                events += self._decoder.expire(now)
            if link.review(now, live):
                events.append(Alert.UNSEEN)
            has_caught_up = was_behind and not link.behind
            if events or has_caught_up or (until is not None and link.clock(now) >= until):
                return events

    def redraw(self) -> None:
        with suppress(OSError, curses.error):
            curses.reset_prog_mode()  # A shell may have had the terminal meanwhile.
            columns, rows = os.get_terminal_size(_OUTPUT)
            curses.resize_term(rows or 24, columns or 80)  # 0 means unknown, as on a serial line.
        self._display.forget()

    @contextmanager
    def _synchronized(self) -> Iterator[None]:
        self._send(_SYNCHRONIZED % b"h")
        yield
        self._send(_SYNCHRONIZED % b"l")

    def offer_copy(self, text: str) -> bool:
        return self._has_a_window and super().offer_copy(text)

    def announce(self, news: str) -> None:
        if self._has_set_title:
            self._send(_TITLE % b"" + _RESTORE_TITLE)
        self._has_set_title = bool(news) and self._has_a_window
        if self._has_set_title:
            if self.charset != "ascii":
                shown = printable(news)
            else:
                shown = to_ascii(printable(news))
            self._send(_SAVE_TITLE + _TITLE % shown.encode(errors="replace"))
        if news:
            self._send(b"\a")

    def suspend(self) -> None:
        if self._signals.may_suspend:
            self._hand_back()
            self._signals.stop_job()
            if not self._signals.stopping:
                self._take_over()

    def _timeout(self, until: int | None) -> float | None:
        """The seconds to the nearest deadline."""
        if self.link.behind and not self._live:
            return 0
        nearest = inf if until is None or self.link.behind else until - self.link.clock(0)
        for deadline in self._decoder.deadline, self.link.deadline() if self._live else None:
            if deadline is not None and deadline < nearest:
                nearest = deadline
        return None if nearest == inf else max(0, nearest / 1000 - time.monotonic())

    def _take(self, ready: list[int], sockets: Sequence[int]) -> list[Event]:
        events = self._signals.take() if self._signals.descriptor in ready else []
        if Alert.UNSEEN in events and self._is_active:
            self.redraw()
        if _INPUT in ready:
            events += self._read()
        if readable := frozenset(ready).intersection(sockets):
            events.append(Readable(readable))
        return events

    def _read(self) -> list[Event]:
        try:
            data = os.read(_INPUT, 4096)
        except BlockingIOError:
            return []
        except OSError:
            data = b""
        if not data:
            self._gone = True
            return [Stop.HANGUP]
        events: list[Event] = []
        for event in self._decoder.feed(data, _real_ms()):
            if isinstance(event, StatusAnswer):
                self.link.answered(_real_ms())
            elif isinstance(event, str):
                events.append(self.link.stamped(event, _real_ms()))
            else:
                events.append(event)
        return events

    def _take_over(self) -> None:
        self._is_active = True
        self.redraw()
        self._switch(_FOCUS_AND_PASTE, on=True)
        self._switch(_WHEEL_AS_ARROWS, on=False)

    def _hand_back(self) -> None:
        if not self._is_active:
            return
        self._is_active = False
        self.announce("")
        self._report_mouse(wanted=False)
        self._switch(_FOCUS_AND_PASTE, on=False)
        self._switch(_WHEEL_AS_ARROWS, on=True)
        drain_deadline = self.link.drain_deadline(_real_ms())
        while self.link.unanswered and not self._gone and (left := drain_deadline - _real_ms()) > 0:
            if select.select([_INPUT], [], [], left / 1000)[0]:
                self._read()
        with suppress(curses.error):
            self._display.window.erase()  # Some terminals have no second screen to leave.
            self._display.window.refresh()
        with suppress(curses.error):
            curses.flushinp()
            curses.endwin()

    def _report_mouse(self, wanted: bool) -> None:
        # The mouse is captured only while something can be clicked, so text can be selected
        # elsewhere.
        if wanted != self._mouse:
            self._mouse = wanted
            self._switch(_MOUSE, wanted)

    def _switch(self, modes: bytes, on: bool) -> None:
        self._send(modes.replace(b"%c", b"h" if on else b"l"))

    def _send(self, data: bytes) -> None:
        with suppress(OSError):  # Reading is what notices a lost terminal.
            os.write(_OUTPUT, data)


def _has_a_window() -> bool:
    """Whether the terminal has a title and a clipboard. A console would print their sequences."""
    return not os.environ.get("TERM", "").startswith(("linux", "vt"))


def _real_ms() -> int:
    return int(time.monotonic() * 1000)


def _is_sure_of_256() -> bool:
    """False for GNU screen, which can be built without them. tmux gives that name too."""
    return os.environ.get("TERM") != "screen" or "TMUX" in os.environ


def _load_terminfo(wants_256: bool) -> None:
    for stale in "LINES", "COLUMNS":  # Curses would believe them over the real size.
        os.environ.pop(stale, None)
    given = os.environ.get("TERM", "")
    terms = [given, *_STAND_IN_TERMS]
    if given in _MODEST_TERMS:
        terms.insert(0, f"{given}-256color")
    elif wants_256 and given == "linux":
        terms.insert(0, "screen-256color")  # The console has no entry of its own for them.
    for term in filter(None, terms):
        os.environ["TERM"] = term
        try:
            curses.setupterm()
        except curses.error:
            continue
        if curses.tigetstr("cup"):
            return
        break
    raise NoTerminal
