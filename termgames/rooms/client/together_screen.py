"""The way to other people: rooms here or on another computer, and watching."""

from functools import partial

from termgames.drawing.canvas import Canvas
from termgames.drawing.style import STRONG
from termgames.engine.spec import GameSpec
from termgames.i18n import _
from termgames.rooms.client import presence
from termgames.rooms.client.attendance import find_or_open, join, rejoin
from termgames.rooms.client.lobby import room_code
from termgames.rooms.client.room_screen import RoomScreen
from termgames.rooms.client.watch_screen import LiveRoundsScreen
from termgames.rooms.shared.adverts import IS_POSSIBLE
from termgames.rooms.shared.invite import ANY_ADDRESS, Invite
from termgames.session import Session
from termgames.sharing.codes import has_whole_code
from termgames.ui.dialogs import PromptScreen
from termgames.ui.rows import Row, RowsScreen, grouped
from termgames.ui.screen import Navigation, Push, Replace, Screen


class TogetherScreen(RowsScreen):
    refresh_ms = 1000

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._specs = [spec for spec in session.games.values() if spec.versus]
        self._code = ""

    def make_rows(self) -> list[Row]:
        session = self.session
        note = _("Open a room to the network, and get a line to send.")
        afar = [
            Row(_("Invite a friend"), self._invite, note=note),
            Row(
                _("Join a friend"), self._ask_invite, note=_("Paste the line that they have sent.")
            ),
        ]
        live = str(len(presence.watchable(session)) or "")
        note = _("The rounds being played now.")
        watch = Row(_("Watch"), lambda: Push(LiveRoundsScreen(session)), live, note=note)
        if not IS_POSSIBLE:
            return afar
        return grouped(self._rooms_here(), afar if session.venue.may_use_network else [], [watch])

    def pasted(self, text: str) -> Navigation:
        if has_whole_code(text) or not self.session.venue.may_use_network:
            return super().pasted(text)
        return Push(join_by_invite(self.session, text))

    def draw(self, canvas: Canvas) -> None:
        spec = self._specs[self.cursor % len(self._specs)]
        assert spec.versus
        self.draw_beside_a_poster(canvas, _("Play together"), spec, spec.choice_of(spec.versus))

    def _rooms_here(self) -> list[Row]:
        found = presence.live_adverts(self.session)
        note = _("Join whoever waits, or wait for them. For one keyboard, see the game's modes.")
        games = [
            Row(
                _(spec.title),
                partial(self._enter, spec),
                presence.activity(advert for advert in found if advert.game == spec.name),
                note=note,
                style=STRONG,
            )
            for spec in self._specs
        ]
        note = _("Friends who type the same code get a room to themselves.")
        return [*games, Row(_("Room"), self._ask_code, self._code or _("public"), note=note)]

    def _enter(self, spec: GameSpec) -> Navigation:
        return Push(RoomScreen(self.session, find_or_open(self.session, spec, self._code)))

    def _invite(self) -> Navigation:
        attendance = find_or_open(self.session, self._specs[0], self._code, (ANY_ADDRESS, 0))
        return Push(RoomScreen(self.session, attendance))

    def _ask_invite(self) -> Navigation:
        def submit(text: str) -> Navigation:
            return Replace(join_by_invite(self.session, text))

        hint = _("Paste the line that they have sent.")
        return Push(PromptScreen(self.session, _("Join a friend"), hint, submit, most_columns=None))

    def _ask_code(self) -> Navigation:
        def submit(text: str) -> None:
            self._code = room_code(text) if text.strip() else ""

        hint = _("Type a code, or nothing for the public room.")
        return Push(PromptScreen(self.session, _("Room"), hint, submit, self._code))


def join_by_invite(session: Session, text: str) -> Screen:
    """The room of the invite in a text."""
    return RoomScreen(session, join(session, Invite.parse(text)))


def back_to_match(session: Session) -> Screen:
    return RoomScreen(session, rejoin(session))
