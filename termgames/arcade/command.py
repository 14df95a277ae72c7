"""`termgames arcade`: the door for visitors, and the administrator's tools."""

import os
import signal
import sys
from argparse import Namespace

from termgames.arcade import sshd_config, visitor
from termgames.arcade.seats import seated
from termgames.cli.main import serve
from termgames.cli.parser import ARCADE_LIMITS
from termgames.errors import BadInput, Failure
from termgames.i18n import _
from termgames.prompter import Prompter
from termgames.session import Session, Visit
from termgames.store.players import Players
from termgames.text import printable

assert sys.platform != "win32"


def run(arguments: Namespace, session: Session) -> int:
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
        return _admit(session, limits)
    return 0


def _admit(host: Session, limits: dict[str, int]) -> int:
    signal.signal(signal.SIGTSTP, signal.SIG_IGN)
    host.database.close()  # the visitor's session opens its own
    host.untold_fault()
    key, words = visitor.fingerprint(), visitor.command()
    with seated(host.library.home, key, limits["max-players"], limits["max-per-key"]):
        idle = limits["idle-seconds"]
        visit = Visit(key, idle, limits["max-rounds"], prompter=lambda: _impatient_prompter(idle))
        return serve(words, list(host.games.values()), visit)


def _impatient_prompter(seconds: int) -> Prompter:
    def give_up(number: int, frame: object) -> None:
        raise Failure(_("You were idle for too long. See you soon!"))

    signal.signal(signal.SIGALRM, give_up)
    signal.alarm(seconds)
    return Prompter(on_answer=lambda: signal.alarm(seconds))
