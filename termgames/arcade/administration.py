"""`termgames arcade`: admitting visitors, and the administrator's tools."""

import os
import signal
import sys
import time

from termgames.arcade import visitor
from termgames.arcade.check import block
from termgames.arcade.visit import Visit, VisitLimits
from termgames.arcade.visitor import admitted
from termgames.errors import BadInput
from termgames.i18n import _, ngettext
from termgames.session import Session
from termgames.session.venue import Admit
from termgames.store import backups
from termgames.store.players import Players, clean_name
from termgames.text import fit, printable
from termgames.ui.parser import Flags

assert sys.platform != "win32"


def run(flags: Flags, limits: dict[str, int], session: Session) -> int:
    if "timezone" in flags:
        _set_timezone(flags["timezone"])
    if "print_sshd_config" in flags:
        home = session.library.home if os.environ.get("TERMGAMES_HOME") else None
        print(block(flags.get("user", "play"), _command_flags(flags, limits), home))
    elif "check" in flags:
        return _check(flags)
    elif not _administer(flags, session):
        return _admit(session, flags, limits, flags["admit"])
    return 0


def _administer(flags: Flags, session: Session) -> bool:
    """Run the administrator's task that the flags name. Returns False if they name none."""
    players = Players(session.database)
    match flags:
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
            players.ban(players.called(name), "ban" in flags)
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


def _command_flags(flags: Flags, limits: dict[str, int]) -> list[str]:
    values = limits | {name: flags[name] for name in ("lang", "timezone") if name in flags}
    words = [word for name, value in values.items() for word in (f"--{name}", str(value))]
    return [*words, "--open"] if "open" in flags else words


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


def _check(flags: Flags) -> int:
    from termgames.arcade import check  # No visitor should wait for what it imports.

    setup = check.Setup.read(flags.get("user", "play"), flags.get("sshd_config"))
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


def _admit(host: Session, flags: Flags, limits: dict[str, int], admit: Admit) -> int:
    signal.signal(signal.SIGTSTP, signal.SIG_IGN)
    host.database.close()  # The visitor's session opens its own.
    host.take_new_fault()
    keys, words = visitor.fingerprints(), visitor.command()
    newcomers = limits["max-new-players"] if "open" in flags else None
    limits_of_visit = VisitLimits(
        limits["idle-seconds"], limits["max-rounds"], newcomers, flags.get("lang")
    )
    with admitted(
        host.library.home, next(iter(keys), None), limits["max-players"], limits["max-per-key"]
    ):
        return admit(
            words, list(host.games.values()), Visit(keys, limits_of_visit, visitor.origin())
        )
