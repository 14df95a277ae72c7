"""Finding out whether a room on another computer is still open, without holding up the menu."""

import socket
from contextlib import suppress
from threading import Thread

from termgames.errors import BadInput
from termgames.live.invite import Invite

WAIT_SECONDS, CONNECT_SECONDS = 0.1, 2.5
_answers: dict[str, bool] = {}


def is_open(invite: str) -> bool:
    """Knock at a room's port. A far room's answer comes too late, and is given at the next call."""

    def knock() -> None:
        has_answered = False
        with suppress(OSError, BadInput):
            socket.create_connection(Invite.parse(invite)[:2], CONNECT_SECONDS).close()
            has_answered = True
        _answers[invite] = has_answered

    thread = Thread(target=knock, daemon=True)
    thread.start()
    thread.join(WAIT_SECONDS)
    return _answers.get(invite, False)
