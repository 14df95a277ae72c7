"""Letting others watch a round that is played here."""

import time
from collections.abc import Container
from contextlib import suppress

from termgames.live import adverts
from termgames.live.adverts import Advert
from termgames.live.server import Listener, Server
from termgames.player.round import Round
from termgames.store.settings import WATCHABLE


class Broadcast:
    """The server that lets others watch a round. Until somebody does, it costs only a socket."""

    def __init__(self, round: Round) -> None:
        self._round, session = round, round.session
        self._server: Server | None = None
        if adverts.IS_POSSIBLE and round.policy.broadcast and session.setting(WATCHABLE):
            with suppress(OSError):
                self._server = Server(listener := Listener.open(session.library.home))
                listener.advertise(
                    Advert(
                        listener.id,
                        round.spec.name,
                        [session.name],
                        [session.identity],
                        time.time(),
                    )
                )

    @property
    def sockets(self) -> list[int]:
        return self._server.sockets if self._server else []

    @property
    def is_behind(self) -> bool:
        return bool(self._server and self._server.has_unsent)

    def serve(self, ready: Container[int] = ()) -> None:
        if self._server:
            for client, _message in self._server.listen(ready):
                client.is_admitted = True
            self._server.publish(self._round.simulation)

    def close(self) -> None:
        self.serve()
        if self._server:
            self._server.close()
            self._server = None
