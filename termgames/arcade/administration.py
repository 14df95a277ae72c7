"""`termgames arcade`: opening an arcade, admitting visitors, and the administrator's tools."""

import os
import signal
import sys
import time
from contextlib import suppress

from termgames.arcade import door, visitor
from termgames.arcade.flags import (
    IDLE_SECONDS,
    MAX_NEW_PLAYERS,
    MAX_PER_KEY,
    MAX_PLAYERS,
    MAX_ROUNDS,
    USUAL_ACCOUNT,
    USUAL_PORT,
    ArcadeFlags,
    ServeFlags,
)
from termgames.arcade.visit import Visit, VisitLimits
from termgames.arcade.visitor import admitted
from termgames.errors import BadInput, Failure
from termgames.i18n import _, ngettext
from termgames.session import Session
from termgames.store import backups
from termgames.store.players import Players, clean_name
from termgames.store.rounds import id_in
from termgames.store.settings import LANGUAGE
from termgames.text import fit, printable
from termgames.ui.streams import print_csv

assert sys.platform != "win32"

# So many may be at the door at once, each for so long.
DOOR_PLACES = 100
DOOR_SECONDS = 120


def run_arcade(flags: ArcadeFlags, session: Session) -> int:
    _set_timezone(flags.timezone)
    if flags.print_shell or flags.print_sshd_config:
        _print_recipe(flags, session)
    elif flags.check:
        return _check(flags)
    elif not _administer(flags, session):
        return _admit(session, flags)
    return 0


def _print_recipe(flags: ArcadeFlags, session: Session) -> None:
    from termgames.arcade import check

    if flags.print_shell:
        print(check.SHELL)
        return
    home = session.library.home if os.environ.get("TERMGAMES_HOME") else None
    print(check.block(flags.user or USUAL_ACCOUNT, flags.as_words(), home))


def run_serve(flags: ServeFlags, session: Session) -> int:
    from termgames.arcade.serve import serve, service_unit
    from termgames.rooms.shared.invite import parse_listen

    _set_timezone(flags.timezone)
    typed = USUAL_PORT if flags.listen is None else flags.listen
    listen = parse_listen(typed)
    words = flags.as_words()
    if flags.print_service:
        words += ["--listen", typed]
        if flags.unconfined:
            words.append("--unconfined")
        print(service_unit(session.library.home, words))
        return 0
    with suppress(KeyboardInterrupt):
        serve(session, listen, words, not flags.unconfined)
    return 0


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


def _administer(flags: ArcadeFlags, session: Session) -> bool:
    """Run the administrator's task that the flags name. Returns False if they name none."""
    players = Players(session.database)
    if flags.players:
        _print_players(players)
    elif flags.roster is not None:
        _print_roster(flags.roster, session)
    elif flags.new_code:
        print(_("Door code: {code}", code=door.new_door_code(session.library.home)))
    elif flags.remove_player is not None:
        players.remove(players.called(flags.remove_player))
    elif flags.rename_player:
        old, new = flags.rename_player
        players.rename(players.called(old), clean_name(new), by_order=True)
    elif flags.link_key:
        name, path = flags.link_key
        players.add_key(players.called(name), visitor.fingerprint_in(path))
    elif flags.ban is not None:
        players.ban(players.called(flags.ban), banned=True)
    elif flags.unban is not None:
        players.ban(players.called(flags.unban), banned=False)
    elif flags.remove_score is not None:
        _remove_score(flags.remove_score, session)
    elif flags.backup is not None:
        backups.back_up(session.database, flags.backup)
    elif flags.restore is not None:
        _restore(flags.restore, session)
    else:
        return False
    return True


def _print_players(players: Players) -> None:
    for player in players.all():
        banned = f" ({_('banned')})" if player.banned else ""
        print(player.fingerprint, printable(player.name) + banned)


def _remove_score(typed: str, session: Session) -> None:
    if not (typed.isdecimal() and session.rounds.remove_score(id_in(typed))):
        raise BadInput(_("there is no score with the ID {id}", id=typed))


def _restore(path: str, session: Session) -> None:
    session.take_new_fault()  # Restoring is the cure for any fault, so none is reported.
    if kept := backups.restore(session.database, path):
        print(printable(_("The database that it replaces is kept as {path}", path=kept)))


def _set_timezone(zone: str | None) -> None:
    if zone is None:
        return
    from zoneinfo import ZoneInfo  # Loading zoneinfo is slow, and few hosts need it.

    try:
        ZoneInfo(zone)
    except (LookupError, ValueError, OSError):
        raise BadInput(
            _("--timezone must be like America/Sao_Paulo, not '{zone}'", zone=fit(zone, 40))
        ) from None
    os.environ["TZ"] = zone
    time.tzset()


def _check(flags: ArcadeFlags) -> int:
    from termgames.arcade import check  # No visitor should wait for what it imports.

    setup = check.Setup.read(flags.user or USUAL_ACCOUNT, flags.sshd_config)
    found = list(check.problems(setup))
    facts = [
        _("Forced command: {command}", command=setup.sshd.get("forcecommand")),
        _("Data folder: {folder}", folder=setup.data_folder),
    ]
    if setup.admits_guests:
        facts.append(_("Guests can log in."))
    else:
        facts.append(_("Guests cannot log in: a key is needed."))
    print(*map(printable, facts), sep="\n")
    for what, remedy in found:
        print(f"\n{printable(what)}\n    {printable(remedy)}")
    print("\n" + ngettext("{count} problem.", "{count} problems.", len(found)))
    return int(bool(found))


def _admit(host: Session, flags: ArcadeFlags) -> int:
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
    if served and not flags.open:
        _pass_the_door(host, keys, flags.value(MAX_PER_KEY))
    limits = VisitLimits(
        idle_seconds=flags.value(IDLE_SECONDS),
        max_rounds=flags.value(MAX_ROUNDS),
        max_new_players=flags.value(MAX_NEW_PLAYERS) if flags.open else None,
        language=flags.choice(LANGUAGE),
    )
    visit = Visit(keys, limits, visitor.origin())
    names = list[str]()

    def announce(name: str) -> None:
        if not names:
            visitor.tell_host(home, _("{name} has arrived", name=name))
        names.append(name)

    if served:
        visit.on_known = announce
    try:
        with admitted(
            home, next(iter(keys), None), flags.value(MAX_PLAYERS), flags.value(MAX_PER_KEY)
        ):
            return flags.admit(visitor.command(), list(host.games.values()), visit)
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
