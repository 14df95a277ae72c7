"""POSIX signals, as a list to read and a descriptor to wait on."""

import os
import signal
import sys
from contextlib import suppress

from termgames.terminal.events import Alert, Event, Stop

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
        caught, self._caught = self._caught, []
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
