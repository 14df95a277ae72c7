"""The `termgames` command."""

import gc
import sys


def run() -> None:
    gc.disable()  # Importing makes no garbage, and looking for some would slow the start.
    from termgames.cli.main import main

    gc.freeze()
    gc.set_threshold(20_000)  # The rest of the start then needs no collection either.
    gc.enable()
    sys.exit(main())


if __name__ == "__main__":
    run()
