"""Letting others watch a round that is played here."""

import time
from collections.abc import Container
from contextlib import suppress

from termgames.live import cards
from termgames.live.cards import Card
from termgames.live.host import Door, Host
from termgames.player.round import Round
from termgames.store.settings import WATCHABLE


class Broadcast:
    """While nobody watches, it is a socket that nobody knocks on."""

    def __init__(self, round: Round) -> None:
        self._round, session = round, round.session
        self._host: Host | None = None
        if cards.IS_POSSIBLE and round.policy.broadcast and session.setting(WATCHABLE):
            with suppress(OSError):
                self._host = Host(door := Door.open(session.library.home))
                door.show(
                    Card(door.id, round.spec.name, [session.name], [session.identity], time.time())
                )

    @property
    def sockets(self) -> list[int]:
        return self._host.sockets if self._host else []

    @property
    def is_behind(self) -> bool:
        return bool(self._host and self._host.has_unsent)

    def serve(self, ready: Container[int] = ()) -> None:
        if self._host:
            for visitor, _message in self._host.listen(ready):
                visitor.is_admitted = True
            self._host.publish(self._round.simulation)

    def close(self) -> None:
        self.serve()
        if self._host:
            self._host.close()
            self._host = None
