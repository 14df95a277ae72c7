"""Letting others watch a round that is played at this terminal."""

from __future__ import annotations

import time
from collections.abc import Container
from contextlib import suppress
from typing import TYPE_CHECKING

from termgames.rooms.shared import adverts
from termgames.store.settings import WATCHABLE

if TYPE_CHECKING:
    from termgames.play.round import Round
    from termgames.rooms.shared.listener import Listener
    from termgames.rooms.shared.sender import RoundSender
    from termgames.rooms.shared.server import Server


class Broadcast:
    """The server that lets others watch a round. Until somebody does, it costs only a socket."""

    def __init__(self, round: Round) -> None:
        self._round = round
        self._listener: Listener | None = None
        self._server: Server | None = None
        self._senders: list[RoundSender] = []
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
        return bool(self._server and self._server.callers and self._server.has_unsent)

    def serve(self, ready: Container[int] = ()) -> None:
        if self._listener and (ready or (self._server and self._server.callers)):
            from termgames.rooms.shared.connection import Connection  # Few rounds are ever watched.
            from termgames.rooms.shared.sender import RoundSender
            from termgames.rooms.shared.server import Server

            self._server = self._server or Server({self._listener.socket: Connection})
            for caller, _message in self._server.listen(ready):
                if not caller.is_admitted:
                    caller.is_admitted = True
                    self._senders.append(
                        RoundSender(caller.connection, self._round.driver.timeline)
                    )
            self._senders = [sender for sender in self._senders if sender.connection.is_open]
            for sender in self._senders:
                sender.update()

    @property
    def watchers(self) -> int:
        return len(self._senders)

    def close(self) -> None:
        self.serve()
        if self._server:
            self._server.close()
        if self._listener:
            self._listener.close()
        self._server = None
        self._listener = None

    def _open(self) -> None:
        from termgames.rooms.shared.listener import Listener

        if not adverts.IS_POSSIBLE:
            return
        session = self._round.session
        game = self._round.spec.name
        self._listener = Listener.open(session.library.home)
        self._listener.advertise(
            adverts.Advert(self._listener.id, game, [session.name], time.time())
        )
