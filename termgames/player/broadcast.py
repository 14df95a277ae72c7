"""Letting others watch a round that is played here."""

import time
from collections.abc import Container
from contextlib import suppress
from typing import TYPE_CHECKING

from termgames.engine.timeline import Timeline
from termgames.live import adverts
from termgames.player.round import Round
from termgames.store.settings import WATCHABLE

if TYPE_CHECKING:
    from termgames.live.server import Server


class Broadcast:
    """The server that lets others watch a round. Until somebody does, it costs only a socket."""

    def __init__(self, round: Round, timeline: Timeline) -> None:
        self._round, self._timeline = round, timeline
        self._server: Server | None = None
        is_allowed = round.policy.broadcast and round.session.setting(WATCHABLE)
        self._should_open = adverts.IS_POSSIBLE and is_allowed

    def sockets(self) -> list[int]:
        """The sockets to wait on. The first call opens the server, after the first frame."""
        if self._should_open:
            self._should_open = False
            with suppress(OSError):
                self._open()
        return self._server.sockets if self._server else []

    @property
    def is_behind(self) -> bool:
        return bool(self._server and self._server.clients and self._server.has_unsent)

    def serve(self, ready: Container[int] = ()) -> None:
        if self._server and (ready or self._server.clients):
            for client, _message in self._server.listen(ready):
                client.is_admitted = True
            self._server.publish(self._timeline)

    def close(self) -> None:
        self.serve()
        if self._server:
            self._server.close()
            self._server = None

    def _open(self) -> None:
        from termgames.live.server import Listener, Server

        session, game = self._round.session, self._round.spec.name
        self._server = Server(listener := Listener.open(session.library.home))
        names, people = [session.name], [session.identity]
        listener.advertise(adverts.Advert(listener.id, game, names, people, time.time()))
