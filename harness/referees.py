"""Finding the referees that a test has started, by the data folder that it gave them."""

import os
import signal
import time
from contextlib import suppress
from pathlib import Path


def referees_of(home):
    found = []
    for command in Path("/proc").glob("[0-9]*/cmdline"):
        with suppress(OSError):
            words = command.read_bytes().split(b"\0")
            if b"termgames.rooms.referee" in words and os.fsencode(home) in words:
                found.append(int(command.parent.name))
    return found


def until(condition):
    give_up = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < give_up
        time.sleep(0.02)


def end_referees(home):
    for pid in referees_of(home) if (home / "live").exists() else ():
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGKILL)
