"""`termgames arcade`: the door for visitors, and the administrator's tools."""

import os
import signal
import sys
from argparse import Namespace

from termgames.arcade import sshd_config, visitor
from termgames.arcade.capacity import admitted
from termgames.arcade.visit import Visit
from termgames.cli.parser import ARCADE_LIMITS, Admit
from termgames.errors import BadInput
from termgames.i18n import _
from termgames.player.session import Session
from termgames.store.players import Players
from termgames.text import printable

assert sys.platform != "win32"


def run(arguments: Namespace, session: Session, admit: Admit) -> int:
    given, players = vars(arguments), Players(session.database)
    limits = {limit.name: given.get(limit.name, limit.default) for limit in ARCADE_LIMITS}
    if "print_sshd_config" in given:
        flags = [word for name, value in limits.items() for word in (f"--{name}", str(value))]
        home = session.library.home if os.environ.get("TERMGAMES_HOME") else None
        print(sshd_config.block(given.get("user", "play"), flags, home))
    elif "players" in given:
        for player in players.all():
            print(player.fingerprint, printable(player.name))
    elif "remove_player" in given:
        if not players.remove(arguments.remove_player):
            raise BadInput(_("there is no player called '{name}'", name=arguments.remove_player))
    elif "remove_score" in given:
        text = arguments.remove_score
        if not (text.isdecimal() and session.rounds.remove_score(int(text[:20]))):
            raise BadInput(_("there is no score with the ID {id}", id=text))
    elif "backup" in given:
        session.database.back_up(arguments.backup)
    else:
        return _admit(session, limits, admit)
    return 0


def _admit(host: Session, limits: dict[str, int], admit: Admit) -> int:
    signal.signal(signal.SIGTSTP, signal.SIG_IGN)
    host.database.close()  # the visitor's session opens its own
    host.untold_fault()
    key, words = visitor.fingerprint(), visitor.command()
    with admitted(host.library.home, key, limits["max-players"], limits["max-per-key"]):
        visit = Visit(key, limits["idle-seconds"], limits["max-rounds"])
        return admit(words, list(host.games.values()), visit)
