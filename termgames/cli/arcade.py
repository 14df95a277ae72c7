"""`termgames arcade`: admitting visitors, and the administrator's tools."""

import os
import signal
import sys
import time
from argparse import Namespace

from termgames.arcade import sshd_config, visitor
from termgames.arcade.capacity import admitted
from termgames.arcade.visit import Visit, VisitLimits
from termgames.cli.grammar import ARCADE_LIMITS, Admit
from termgames.engine.options import Values
from termgames.errors import BadInput
from termgames.i18n import _, ngettext
from termgames.player.session import Session
from termgames.store import backups
from termgames.store.names import clean_name
from termgames.store.players import Players
from termgames.text import fit, printable

assert sys.platform != "win32"


def run(arguments: Namespace, session: Session, admit: Admit) -> int:
    given = vars(arguments)
    if "timezone" in given:
        _set_timezone(arguments.timezone)
    if "print_sshd_config" in given:
        home = session.library.home if os.environ.get("TERMGAMES_HOME") else None
        print(sshd_config.block(given.get("user", "play"), _command_flags(given), home))
    elif "check" in given:
        return _check(given)
    elif not _administer(given, session):
        return _admit(session, given, admit)
    return 0


def _administer(given: Values, session: Session) -> bool:
    """Run the administrator's task that the flags name. Returns False if they name none."""
    players = Players(session.database)
    match given:
        case {"players": _yes}:
            for player in players.all():
                banned = f" ({_('banned')})" if player.banned else ""
                print(player.fingerprint, printable(player.name) + banned)
        case {"remove_player": name}:
            players.remove(players.called(name))
        case {"rename_player": [old, new]}:
            players.rename(players.called(old), clean_name(new), by_order=True)
        case {"link_key": [name, path]}:
            players.add_key(players.called(name), visitor.fingerprint_in(path))
        case {"ban": name} | {"unban": name}:
            players.ban(players.called(name), "ban" in given)
        case {"remove_score": text}:
            if not (text.isdecimal() and session.rounds.remove_score(int(text[:20]))):
                raise BadInput(_("there is no score with the ID {id}", id=text))
        case {"backup": path}:
            backups.back_up(session.database, path)
        case {"restore": path}:
            session.take_new_fault()  # Restoring is the cure for it, so it is not reported.
            if kept := backups.restore(session.database, path):
                print(printable(_("The database that it replaces is kept as {path}", path=kept)))
        case _:
            return False
    return True


def _limits(given: Values) -> dict[str, int]:
    return {limit.name: given.get(limit.name, limit.default) for limit in ARCADE_LIMITS}


def _command_flags(given: Values) -> list[str]:
    values = _limits(given) | {name: given[name] for name in ("lang", "timezone") if name in given}
    flags = [word for name, value in values.items() for word in (f"--{name}", str(value))]
    return [*flags, "--open"] if "open" in given else flags


def _set_timezone(zone: str) -> None:
    from zoneinfo import ZoneInfo  # It is slow to import, and few hosts need it.

    try:
        ZoneInfo(zone)
    except (LookupError, ValueError, OSError):
        raise BadInput(
            _("--timezone must be like America/Sao_Paulo, not '{zone}'", zone=fit(zone, 40))
        ) from None
    os.environ["TZ"] = zone
    time.tzset()


def _check(given: Values) -> int:
    from termgames.arcade import check  # No visitor should wait for what it imports.

    setup = check.Setup.read(given.get("user", "play"), given.get("sshd_config"))
    found = list(check.problems(setup))
    facts = (
        _("Forced command: {command}", command=setup.sshd.get("forcecommand")),
        _("Data folder: {folder}", folder=setup.data_folder),
        _("Guests can log in.")
        if setup.admits_guests
        else _("Guests cannot log in: a key is needed."),
    )
    print(*map(printable, facts), sep="\n")
    for what, remedy in found:
        print(f"\n{printable(what)}\n    {printable(remedy)}")
    print("\n" + ngettext("{count} problem.", "{count} problems.", len(found)))
    return int(bool(found))


def _admit(host: Session, given: Values, admit: Admit) -> int:
    signal.signal(signal.SIGTSTP, signal.SIG_IGN)
    host.database.close()  # The visitor's session opens its own.
    host.take_new_fault()
    keys, words, limits = visitor.fingerprints(), visitor.command(), _limits(given)
    newcomers = limits["max-new-players"] if "open" in given else None
    limits_of_visit = VisitLimits(
        limits["idle-seconds"], limits["max-rounds"], newcomers, given.get("lang")
    )
    with admitted(
        host.library.home, next(iter(keys), None), limits["max-players"], limits["max-per-key"]
    ):
        return admit(
            words, list(host.games.values()), Visit(keys, limits_of_visit, visitor.origin())
        )
