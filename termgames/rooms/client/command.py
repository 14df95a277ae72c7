"""`termgames match`, `termgames join` and `termgames watch`."""

from collections.abc import Mapping

from termgames.engine.spec import GameSpec
from termgames.engine.work import deferred
from termgames.i18n import _
from termgames.rooms.client import presence
from termgames.rooms.client.attendance import find_or_open, join
from termgames.rooms.client.lobby import room_code
from termgames.rooms.client.room_screen import RoomScreen
from termgames.rooms.client.watch_screen import WatchScreen, is_in
from termgames.rooms.shared.invite import Invite, parse_listen
from termgames.session import Session
from termgames.terminal.base import NoTerminal
from termgames.text import printable
from termgames.ui.full_screen import show
from termgames.ui.parser import Flags, Parser, Run


def define_match(parser: Parser, games: Mapping[str, GameSpec], for_visitor: bool) -> Run:
    names = [name for name in games if games[name].versus]
    parser.add_argument("game", choices=names, help=_("which game"))
    parser.add_argument("--room", metavar=_("CODE"), help=_("a room for friends who know the code"))
    if not for_visitor:
        help = _("open the room to the network; port 0 takes a free one")
        parser.add_argument("--listen", metavar=_("[ADDRESS:]PORT"), help=help)
    return _match


def _match(flags: Flags, session: Session) -> int:
    spec = session.games[flags["game"]]
    code = room_code(flags["room"]) if "room" in flags else ""
    listen = parse_listen(flags["listen"]) if "listen" in flags else None
    if not listen:
        presence.require_posix()

    def room() -> RoomScreen:
        return RoomScreen(session, find_or_open(session, spec, code, listen))

    return show(session, deferred(room), over_menu=True)


def define_join(parser: Parser) -> Run:
    parser.add_argument(
        "invite", nargs="+", metavar=_("INVITE"), help=_("the word that the room shows")
    )
    return _join


def _join(flags: Flags, session: Session) -> int:
    invite = Invite.parse(" ".join(flags["invite"]))
    room = deferred(lambda: RoomScreen(session, join(session, invite)))
    return show(session, room, over_menu=True)


def define_watch(parser: Parser) -> Run:
    help = _("whose (default: the best to watch)")
    parser.add_argument("name", nargs="?", default="", metavar=_("NAME"), help=help)
    return _watch


def _watch(flags: Flags, session: Session) -> int:
    presence.require_posix()
    try:
        return show(session, deferred(lambda: WatchScreen(session, flags["name"])))
    except NoTerminal:  # Then the list is all that can be shown.
        for advert in presence.watchable(session):
            if not flags["name"] or is_in(flags["name"], advert):
                print(printable(presence.describe(session, advert)))
        return 0
