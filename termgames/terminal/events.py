"""What a terminal reports. A key is a character, or a name such as "up" or "enter"."""

from enum import Enum
from typing import NamedTuple


class Click(NamedTuple):
    x: int
    y: int


class Paste(NamedTuple):
    text: str


class Readable(NamedTuple):
    sockets: frozenset[int]


class Alert(Enum):
    UNSEEN = "the player may not be seeing the screen"
    SUSPEND = "Ctrl-Z"
    REDRAW = "Ctrl-L"


class Stop(Enum):
    """A demand to end now. The value is the exit status."""

    HANGUP = 129
    INTERRUPT = 130
    TERMINATE = 143


Event = str | Click | Paste | Readable | Alert | Stop
