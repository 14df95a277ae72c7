"""`termgames serve` and `termgames arcade`: opening an arcade, and the administrator's tools."""

import os
import sys
import time
from contextlib import suppress

from termgames.arcade import door, visitor
from termgames.arcade.admission import admit
from termgames.arcade.flags import USUAL_ACCOUNT, USUAL_PORT, ArcadeFlags, ServeFlags
from termgames.errors import BadInput
from termgames.i18n import _, ngettext
from termgames.session import Session
from termgames.store.players import Players, clean_name
from termgames.store.rounds import id_in
from termgames.text import fit, printable
from termgames.ui.streams import print_csv, tell

assert sys.platform != "win32"


def run_arcade(flags: ArcadeFlags, session: Session) -> int:
    _set_timezone(flags.timezone)
    if flags.names is not None and flags.roster is None:
        raise BadInput(_("--names goes with --roster"))
    if flags.print_shell or flags.print_sshd_config:
        _print_recipe(flags, session)
    elif flags.check:
        return _check(flags)
    elif not _administer(flags, session):
        return admit(session, flags)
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


def _print_roster(path: str, names: str | None, session: Session) -> None:
    from termgames.arcade.roster import enrol
    from termgames.class_list import read_class_list

    class_list = read_class_list(path, names)
    enrolled, remarks = enrol(session.database, class_list.students)
    tell([*class_list.remarks, *remarks])
    fields = ["name", "code"]
    if len(class_list.headings) > 1:  # The list's own columns are kept for a mail merge.
        for heading in class_list.headings:
            while heading in fields:
                heading += "_"
            fields.append(heading)
    rows = ([each.locked_name, each.code, *each.student.cells] for each in enrolled)
    print_csv(fields, (dict(zip(fields, row, strict=False)) for row in rows), for_excel=False)


def _print_new_code(name: str, session: Session) -> None:
    from termgames.arcade.roster import new_code, player_called

    player = player_called(name, session.database)
    print(new_code(session.database, player.id))
    message = _("The old keys of {name} no longer work. This code lets a new one in.")
    tell([message.format(name=player.name)])


def _back_up_or_restore(flags: ArcadeFlags, session: Session) -> None:
    from termgames.arcade import backup

    if flags.backup is not None:
        backup.back_up(session, flags.backup)
    elif flags.restore is not None:
        session.take_new_fault()  # Restoring is the cure for any fault, so none is reported.
        backup.restore(session, flags.restore, report=lambda line: print(printable(line)))


def _administer(flags: ArcadeFlags, session: Session) -> bool:
    """Run the administrator's task that the flags name. Returns False if they name none."""
    players = Players(session.database)
    if flags.players:
        _print_players(players)
    elif flags.roster is not None:
        _print_roster(flags.roster, flags.names, session)
    elif isinstance(flags.new_code, str):
        _print_new_code(flags.new_code, session)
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
    elif flags.backup is not None or flags.restore is not None:
        _back_up_or_restore(flags, session)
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
