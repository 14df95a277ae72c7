"""The process between `serve` and sshd. However `serve` ends, it closes the arcade behind it.

sshd leaves its connections running when it is ended, and a killed `serve` could not end them.
"""

import select
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress

import psutil

SAVING_SECONDS = 5


def keep(command: Sequence[str]) -> None:
    """Run sshd until the input ends, which it does when `serve` has gone."""
    signal.signal(signal.SIGTERM, lambda *_signal: sys.exit())
    sshd = subprocess.Popen(command, stdin=subprocess.DEVNULL)
    try:
        while sshd.poll() is None and not select.select([sys.stdin], [], [], 1)[0]:
            pass
    finally:
        family = psutil.Process().children(recursive=True)
        sshd.terminate()
        # The games go first, so that each can save its round and restore its visitor's terminal.
        games = list(filter(_is_a_game, family))
        _end(games, SAVING_SECONDS)
        _end(psutil.wait_procs(family, 0.5)[1], 1)


def _is_a_game(process: psutil.Process) -> bool:
    with suppress(psutil.Error):
        return "arcade" in process.cmdline()
    return False


def _end(processes: Sequence[psutil.Process], seconds: float) -> None:
    for process in processes:
        with suppress(psutil.Error):
            process.terminate()
    for process in psutil.wait_procs(processes, seconds)[1]:
        with suppress(psutil.Error):
            process.kill()


if __name__ == "__main__":
    keep(sys.argv[1:])
