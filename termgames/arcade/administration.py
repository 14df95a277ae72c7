"""`termgames arcade`: opening an arcade, admitting visitors, and the administrator's tools."""

import os
import signal
import sys
import time
from contextlib import suppress

from termgames.arcade import door, visitor
from termgames.arcade.visit import Visit, VisitLimits
from termgames.arcade.visitor import admitted
from termgames.errors import BadInput, Failure
from termgames.i18n import _, ngettext
from termgames.session import Session
from termgames.session.venue import Admit
from termgames.store import backups
from termgames.store.players import Players, clean_name
from termgames.store.rounds import id_in
from termgames.text import fit, printable
from termgames.ui.parser import Flags
from termgames.ui.streams import print_csv

assert sys.platform != "win32"

# So many may be at the door at once, each for so long.
DOOR_PLACES = 100
DOOR_SECONDS = 120


def run(flags: Flags, limits: dict[str, int], session: Session) -> int:
    if "timezone" in flags:
        _set_timezone(flags["timezone"])
    if flags["command"] == "serve":
        _serve(flags, _command_flags(flags, limits), session)
    elif "print_shell" in flags:
        from termgames.arcade.check import SHELL  # No visitor should wait for what it imports.

        print(SHELL)
    elif "print_sshd_config" in flags:
        from termgames.arcade.check import block

        home = session.library.home if os.environ.get("TERMGAMES_HOME") else None
        print(block(flags.get("user", "play"), _command_flags(flags, limits), home))
    elif "check" in flags:
        return _check(flags)
    elif not _administer(flags, session):
        return _admit(session, flags, limits, flags["admit"])
    return 0


def _serve(flags: Flags, words: list[str], session: Session) -> None:
    from termgames.arcade.serve import serve, service_unit
    from termgames.rooms.shared.invite import parse_listen

    listen = parse_listen(flags["listen"])
    is_confined = "unconfined" not in flags
    if "print_service" in flags:
        words += ["--listen", flags["listen"], *([] if is_confined else ["--unconfined"])]
        print(service_unit(session.library.home, words))
        return
    with suppress(KeyboardInterrupt):
        serve(session, listen, words, is_confined)


def _print_roster(path: str, session: Session) -> None:
    from termgames.arcade.roster import enrol, names_in

    students = list(enrol(session.database, names_in(path)))
    for whole, locked, _code in students:
        if whole != locked:
            print(
                printable(_("{name} plays as {short}", name=whole, short=locked)), file=sys.stderr
            )
    rows = ({"name": locked, "code": code} for _whole, locked, code in students)
    print_csv(["name", "code"], rows, for_excel=False)


def _administer(flags: Flags, session: Session) -> bool:
    """Run the administrator's task that the flags name. Returns False if they name none."""
    players = Players(session.database)
    match flags:
        case {"players": _yes}:
            for player in players.all():
                banned = f" ({_('banned')})" if player.banned else ""
                print(player.fingerprint, printable(player.name) + banned)
        case {"roster": path}:
            _print_roster(path, session)
        case {"new_code": _yes}:
            print(_("Door code: {code}", code=door.new_door_code(session.library.home)))
        case {"remove_player": name}:
            players.remove(players.called(name))
        case {"rename_player": [old, new]}:
            players.rename(players.called(old), clean_name(new), by_order=True)
        case {"link_key": [name, path]}:
            players.add_key(players.called(name), visitor.fingerprint_in(path))
        case {"ban": name} | {"unban": name}:
            players.ban(players.called(name), "ban" in flags)
        case {"remove_score": text}:
            if not (text.isdecimal() and session.rounds.remove_score(id_in(text))):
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
    keys = visitor.fingerprints()
    home = host.library.home
    served = os.environ.get(visitor.SERVED)
    if served and not keys:
        raise Failure(_("No SSH key yet? Run: ssh-keygen -t ed25519"))
    if served == "confined":
        visitor.confine_visitor(home)
    if served and "open" not in flags:
        _pass_the_door(host, keys, limits["max-per-key"])
    newcomers = limits["max-new-players"] if "open" in flags else None
    limits_of_visit = VisitLimits(
        limits["idle-seconds"], limits["max-rounds"], newcomers, flags.get("lang")
    )
    visit = Visit(keys, limits_of_visit, visitor.origin())
    names = list[str]()

    def announce(name: str) -> None:
        if not names:
            visitor.tell_host(home, _("{name} has arrived", name=name))
        names.append(name)

    if served:
        visit.on_known = announce
    try:
        with admitted(home, next(iter(keys), None), limits["max-players"], limits["max-per-key"]):
            return admit(visitor.command(), list(host.games.values()), visit)
    finally:
        if names:
            visitor.tell_host(home, _("{name} has left", name=names[-1]))


def _pass_the_door(host: Session, keys: list[str], max_per_key: int) -> None:
    """Ask an unknown visitor for a code. They wait apart, and so take no player's place."""
    players = Players(host.database)
    home = host.library.home
    try:
        if not any(map(players.with_key, keys)):
            with admitted(home, keys[0], DOOR_PLACES, max_per_key, "door.lock"):
                prompter = Visit(keys, VisitLimits(DOOR_SECONDS)).prompter()
                door.ask_for_code(home, players, keys[0], prompter)
    finally:
        signal.alarm(0)
        host.database.close()
