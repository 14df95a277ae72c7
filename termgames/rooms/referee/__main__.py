"""A referee's process. It reads what to open, and answers where the room can be found."""

import json
import os
import signal
import sys
from contextlib import closing

from termgames.games import GAMES
from termgames.rooms.referee.referee import Opening, Referee


def main(opening: Opening) -> None:
    if sys.platform != "win32" and os.fork():
        os._exit(0)  # The referee is then nobody's child, and leaves no zombie.
    signal.signal(signal.SIGTERM, lambda *_signal: sys.exit())
    try:
        referee = Referee(opening, {spec.name: spec for spec in GAMES})
    except OSError as error:
        print(json.dumps({"errno": error.errno or 0}), flush=True)
        return
    with closing(referee):
        id = referee.listener.id if referee.listener else ""
        print(json.dumps({"id": id, "invite": referee.invite}), flush=True)
        try:
            referee.run()
        except Exception:
            from termgames import crash  # Loading traceback and tempfile is slow.

            crash.report(opening.home, name_the_log=False)


if __name__ == "__main__":
    # The code goes through a pipe, as anybody can read a command line.
    main(Opening(sys.argv[1], *json.loads(sys.stdin.readline())))
