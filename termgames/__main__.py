"""The `termgames` command."""

import gc
import signal
import sys


def run() -> None:
    gc.disable()  # Importing makes no garbage, and looking for some would slow the start.
    from termgames.cli.main import main

    gc.freeze()
    gc.set_threshold(20_000)  # The rest of the start then needs no collection either.
    gc.enable()
    for name in "SIGHUP", "SIGTERM":  # Outside the full screen too, these let the store close.
        if (number := getattr(signal, name, None)) and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, _exit_once)
    sys.exit(main())


def _exit_once(number: int, _frame: object) -> None:
    """A closed window sends its signal twice, and the second must not cut the saving short."""
    signal.signal(number, signal.SIG_IGN)
    sys.exit(128 + number)


if __name__ == "__main__":
    run()
