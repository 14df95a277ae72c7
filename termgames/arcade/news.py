"""What the host is shown while `serve` runs: who comes and goes, and why a login is refused."""

import os
import re
import sys
from contextlib import suppress
from pathlib import Path

from termgames.arcade.door import serve_folder
from termgames.i18n import _

assert sys.platform != "win32"

# sshd logs each connection. Only these lines tell of a refusal.
_REFUSAL = re.compile(r"not allowed because|Unable to negotiate|Unsafe |drop connection|fatal:")
_WRONG_USER = re.compile(r"Invalid user (.*) from (\S+)")
_NO_KEY = re.compile(r"Connection (?:closed|reset) by authenticating user .* (\S+) port \d+")


def news_pipe(home: str) -> Path:
    return serve_folder(home) / "news"


class Messenger:
    """A visit's line to `serve`. It is opened first, as a confined game cannot reach `serve/`."""

    def __init__(self, home: str) -> None:
        self._pipe: int | None = None
        with suppress(OSError):  # Under the system's sshd, nobody listens.
            self._pipe = os.open(news_pipe(home), os.O_WRONLY | os.O_NONBLOCK)

    def tell(self, news: str) -> None:
        if self._pipe is not None:
            with suppress(OSError):
                os.write(self._pipe, f"{news}\n".encode())


def refused(address: str, reason: object) -> str:
    return _("{address} was refused: {reason}", address=address, reason=reason)


def news_in_log(line: str, user: str) -> str:
    """What a line of sshd's log means for the host; "" if nothing."""
    if found := _WRONG_USER.match(line):
        reason = _("the user must be {user}, and not '{typed}'", user=user, typed=found[1])
        return refused(found[2], reason)
    if found := _NO_KEY.match(line):
        return refused(found[1], _("they have no SSH key"))
    return f"sshd: {line}" if _REFUSAL.search(line) else ""
