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
            signal.signal(number, lambda number, _frame: sys.exit(128 + number))
    sys.exit(main())


if __name__ == "__main__":
    run()
