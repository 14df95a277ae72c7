"""What a terminal reports. A key is a character, or a name such as "up" or "enter"."""

from enum import Enum
from typing import NamedTuple

Moment = tuple[int, int]  # A frame's game time, and that of the next change.


class Click(NamedTuple):
    x: int
    y: int
    is_right: bool = False
    is_drag: bool = False  # The pointer has come here with the button held down.


class Paste(NamedTuple):
    text: str


class Readable(NamedTuple):
    sockets: frozenset[int]


class LateKey:
    """A key from a far terminal, with the moment that the player saw as they pressed it."""

    def __init__(self, key: str, moment: Moment, looked_ms: int) -> None:
        (shown_at, changes_at), self.key = moment, key
        self.seen_at = min(shown_at + looked_ms, changes_at - 1)  # This is a game time.


class Alert(Enum):
    UNSEEN = "the player may not be seeing the screen"
    SUSPEND = "Ctrl-Z"
    REDRAW = "Ctrl-L"


class Stop(Enum):
    """A demand to end now. The value is the exit status."""

    HANGUP = 129
    INTERRUPT = 130
    TERMINATE = 143


Event = str | LateKey | Click | Paste | Readable | Alert | Stop
