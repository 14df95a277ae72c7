"""A referee's process. The lobby starts it, and hands it an advert and a socket."""

import json
import os
import signal
import socket
import sys
from contextlib import closing

from termgames.games import GAMES
from termgames.live import adverts
from termgames.live.adverts import Advert
from termgames.live.referee import Referee
from termgames.live.server import Listener, Server

assert sys.platform != "win32"


def main(home: str, advert_file: int, socket_file: int, expected: int) -> None:
    if os.fork():
        os._exit(0)  # The referee is then nobody's child, and leaves no zombie.
    signal.signal(signal.SIGTERM, lambda *_signal: sys.exit())
    advert = Advert(*json.loads(os.pread(advert_file, adverts.MAX_BYTES, 0)))
    listener = Listener(
        adverts.folder_in(home), advert.id, advert_file, socket.socket(fileno=socket_file)
    )
    listener.socket.setblocking(False)
    with closing(Server(listener)) as server:
        spec = next(spec for spec in GAMES if spec.name == advert.game)
        try:
            Referee(server, spec, advert, home, expected).run()
        except Exception:
            from termgames import crash  # It imports traceback and tempfile, which are slow.

            crash.report(home, name_the_log=False)


if __name__ == "__main__":
    main(sys.argv[1], *map(int, sys.argv[2:]))
