"""A referee's process. The lobby starts it, and hands it a card and a socket."""

import json
import os
import signal
import socket
import sys
from contextlib import closing

from termgames.games import GAMES
from termgames.live import cards
from termgames.live.cards import Card
from termgames.live.host import Door, Host
from termgames.live.referee import Referee

assert sys.platform != "win32"


def main(home: str, card_file: int, listener: int, expected: int) -> None:
    if os.fork():
        os._exit(0)  # so that it is nobody's child, and leaves no zombie
    signal.signal(signal.SIGTERM, lambda *_signal: sys.exit())
    card = Card(*json.loads(os.pread(card_file, cards.MAX_BYTES, 0)))
    door = Door(cards.folder_in(home), card.id, card_file, socket.socket(fileno=listener))
    door.listener.setblocking(False)
    with closing(Host(door)) as host:
        spec = next(spec for spec in GAMES if spec.name == card.game)
        try:
            Referee(host, spec, card, home, expected).run()
        except Exception:
            from termgames import crash  # traceback and tempfile are slow to import

            crash.report(home, name_the_log=False)


if __name__ == "__main__":
    main(sys.argv[1], *map(int, sys.argv[2:]))
