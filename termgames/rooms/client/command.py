"""`termgames match`, `termgames join` and `termgames watch`."""

from termgames.engine.work import deferred
from termgames.i18n import N_
from termgames.play.round import features_of
from termgames.rooms.client import presence
from termgames.rooms.client.attendance import find_or_open, join
from termgames.rooms.client.lobby import room_code
from termgames.rooms.client.room_screen import RoomScreen
from termgames.rooms.client.watch_screen import WatchScreen, is_in
from termgames.rooms.shared.invite import Invite, parse_listen
from termgames.session import Session
from termgames.terminal.base import NoTerminal
from termgames.text import printable
from termgames.ui.flags import Command, game_with, operands, optional_operand, text
from termgames.ui.full_screen import show


class MatchCommand(Command):
    game = game_with(lambda spec: spec.versus)
    room = text(N_("CODE"), N_("a room for friends who know the code"))
    listen = text(
        N_("[ADDRESS:]PORT"), N_("open the room to the network; port 0 takes a free one")
    ).not_for_visitors()

    def run(self, session: Session) -> int:
        spec = session.games[self.game]
        code = "" if self.room is None else room_code(self.room)
        listen = None if self.listen is None else parse_listen(self.listen)
        if not listen:
            presence.require_posix()
        room = deferred(lambda: RoomScreen(session, find_or_open(session, spec, code, listen)))
        return show(session, room, under=features_of(session).menu)


class JoinCommand(Command):
    invite = operands(N_("INVITE"), N_("the word that the room shows"))

    def run(self, session: Session) -> int:
        invite = Invite.parse(" ".join(self.invite))
        room = deferred(lambda: RoomScreen(session, join(session, invite)))
        return show(session, room, under=features_of(session).menu)


class WatchCommand(Command):
    name = optional_operand(N_("NAME"), N_("whose (default: the best to watch)"))

    def run(self, session: Session) -> int:
        presence.require_posix()
        name = self.name or ""
        try:
            return show(session, deferred(lambda: WatchScreen(session, name)))
        except NoTerminal:  # Then the list is all that can be shown.
            for advert in presence.watchable(session):
                if not name or is_in(name, advert):
                    print(printable(presence.describe(session, advert)))
            return 0
