"""Who is playing on this data folder, and letting others watch a round that is played here."""

from __future__ import annotations

import time
from collections.abc import Container, Iterable
from contextlib import suppress
from typing import TYPE_CHECKING

from termgames.errors import Failure
from termgames.i18n import _
from termgames.rooms.shared import adverts
from termgames.rooms.shared.adverts import Advert
from termgames.session import Session
from termgames.store.settings import WATCHABLE

if TYPE_CHECKING:
    from termgames.play.round import Round
    from termgames.rooms.shared.listener import Listener
    from termgames.rooms.shared.sender import Feed
    from termgames.rooms.shared.server import Server


SEAT_AFAR = "seat afar"  # This setting has the invite and the start of a match on another computer.
SEAT_AFAR_SECONDS = 900


def live_adverts(session: Session) -> list[Advert]:
    found = adverts.read_all(session.library.home)
    return [advert for advert in found if advert.game in session.games]


def held_seat(session: Session, found: Iterable[Advert]) -> Advert | str | None:
    """Where a match holds this player's seat: in a room here, or in the one with that invite."""
    if matches := [advert for advert in found if advert.seated]:
        identity = session.person().identity
        if own := next((advert for advert in matches if identity in advert.seated), None):
            return own
    if not (invite := seat_afar(session)):
        return None
    from termgames.rooms.shared.invite import is_open  # Few players have a seat elsewhere.

    return invite if is_open(invite) else None


def seat_afar(session: Session) -> str:
    """The invite of a room on another computer that may still hold the player's seat."""
    match session.settings.get(SEAT_AFAR):
        case [str(invite), float(began)] if 0 <= time.time() - began < SEAT_AFAR_SECONDS:
            return invite
    return ""


def watchable(session: Session) -> list[Advert]:
    """The rounds that this player may watch, those with the most people first."""
    found = live_adverts(session)
    needs_identity = any(advert.has_hidden_boards for advert in found) and not session.is_guest
    identity = session.person().identity if needs_identity else None
    allowed = (advert for advert in found if adverts.may_watch(advert, identity))
    return sorted(allowed, key=lambda advert: (advert.state == "solo", -len(advert.names)))


def activity(found: Iterable[Advert]) -> str:
    """How many people wait, or else how many play, in words."""
    found = list(found)
    waiting = sum(len(each.names) for each in found if each.state == "waiting" and not each.code)
    playing = sum(len(advert.names) for advert in found if advert.state != "waiting")
    if waiting:
        return _("{count} waiting", count=waiting)
    return _("{count} playing", count=playing) if playing else ""


def describe(session: Session, advert: Advert) -> str:
    return f"{_(session.games[advert.game].title)}: {', '.join(advert.names)}"


def require_posix() -> None:
    if not adverts.IS_POSSIBLE:
        raise Failure(_("on Windows, a room needs --listen, and there is no watching from outside"))


class Broadcast:
    """The server that lets others watch a round. Until somebody does, it costs only a socket."""

    def __init__(self, round: Round) -> None:
        self._round = round
        self._listener: Listener | None = None
        self._server: Server | None = None
        self._feeds: list[Feed] = []
        has_a_secret = round.mode.seats and not round.mode.seats.share_keyboard
        is_wanted = round.policy.broadcast and round.session.setting(WATCHABLE)
        self._should_open = is_wanted and not has_a_secret

    def sockets(self) -> list[int]:
        """The sockets to wait on. The first call opens one, after the first frame."""
        if self._should_open:
            self._should_open = False
            with suppress(OSError):
                self._open()
        if self._server:
            return self._server.sockets
        return [self._listener.socket.fileno()] if self._listener else []

    @property
    def is_behind(self) -> bool:
        return bool(self._server and self._server.clients and self._server.has_unsent)

    def serve(self, ready: Container[int] = ()) -> None:
        if self._listener and (ready or (self._server and self._server.clients)):
            from termgames.rooms.shared.sender import Feed
            from termgames.rooms.shared.server import (
                Connection,  # Few rounds are ever watched.
                Server,
            )

            self._server = self._server or Server({self._listener.socket: Connection})
            for client, _message in self._server.listen(ready):
                if not client.is_admitted:
                    client.is_admitted = True
                    self._feeds.append(Feed(client.connection, self._round.driver.timeline))
            self._feeds = [feed for feed in self._feeds if feed.connection.is_open]
            for feed in self._feeds:
                feed.update()

    @property
    def watchers(self) -> int:
        return len(self._feeds)

    def close(self) -> None:
        self.serve()
        if self._server:
            self._server.close()
        if self._listener:
            self._listener.close()
        self._server = None
        self._listener = None

    def _open(self) -> None:
        from termgames.rooms.shared import adverts  # Neither is needed for the first frame.
        from termgames.rooms.shared.listener import Listener

        if not adverts.IS_POSSIBLE:
            return
        session = self._round.session
        game = self._round.spec.name
        self._listener = Listener.open(session.library.home)
        self._listener.advertise(
            adverts.Advert(self._listener.id, game, [session.name], time.time())
        )
