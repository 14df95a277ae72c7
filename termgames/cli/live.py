"""`termgames match`, `termgames join` and `termgames watch`."""

from argparse import Namespace

from termgames.cli.full_screen import show
from termgames.live.invite import Invite, parse_listen
from termgames.live.lobby import room_code
from termgames.player import presence, rooms
from termgames.player.session import Session
from termgames.terminal import NoTerminal
from termgames.text import printable
from termgames.ui.screens.together.room import RoomScreen
from termgames.ui.screens.together.watch import WatchScreen, is_in


def match(arguments: Namespace, session: Session) -> int:
    spec = session.games[arguments.game]
    code = room_code(arguments.room) if "room" in arguments else ""
    listen = parse_listen(arguments.listen) if "listen" in arguments else None
    if not listen:
        presence.require_posix()

    def room() -> RoomScreen:
        return RoomScreen(session, rooms.find_or_open(session, spec, code, listen))

    return show(session, room, over_menu=True)


def join(arguments: Namespace, session: Session) -> int:
    invite = Invite.parse(" ".join(arguments.invite))
    return show(session, lambda: RoomScreen(session, rooms.join(session, invite)), over_menu=True)


def watch(arguments: Namespace, session: Session) -> int:
    presence.require_posix()
    try:
        return show(session, lambda: WatchScreen(session, arguments.name))
    except NoTerminal:  # Then the list is all that can be shown.
        for advert in presence.watchable(session):
            if not arguments.name or is_in(arguments.name, advert):
                print(printable(presence.describe(session, advert)))
        return 0
