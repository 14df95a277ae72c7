"""Every message between a room and its callers. Each is one line of JSON, which msgspec checks."""

from typing import Annotated, Literal
from zlib import crc32

from msgspec import Meta, Struct
from msgspec.json import Decoder

from termgames.engine.match import Match
from termgames.engine.record import MAX_MS
from termgames.session.person import Person
from termgames.store.players import MAX_NAME
from termgames.text import fit

MAX_PEOPLE = 8
Count = Annotated[int, Meta(ge=0, lt=10_000)]
GameTime = Annotated[int, Meta(ge=0, le=MAX_MS)]
Token = Annotated[str, Meta(pattern=r"\A[!-~]{0,32}\Z")]
Reason = Literal["version", "code", "full", "replaced", "silent"]
Status = Literal["here", "ready", "away", "playing", "watching"]


class Message(Struct, tag=True, omit_defaults=True):
    """A message carries the name of its class."""


class Hello(Message):
    """A caller's first message."""

    versions: dict[str, int]
    person: Person
    secret: Token = ""  # A caller from another computer has this from their invite.
    code: str = ""
    watch: bool = False

    def __post_init__(self) -> None:
        if not self.person.key.isascii():
            raise ValueError("key")
        self.person = self.person._replace(name=fit(self.person.name, MAX_NAME)[:32] or "?")


class Act(Message):
    action: str
    at: int | None = None  # The player was looking at this game time.


class Away(Message):
    is_away: bool


class Ready(Message):
    is_ready: bool


class Choose(Message):
    game: str
    choices: dict[str, object]


class Start(Message):
    """The chooser starts without those who are not ready."""


class Link(Message):
    """The round trip to a caller's own screen, in milliseconds."""

    typical: int
    slowest: int


class Pong(Message):
    ping: Annotated[int, Meta(ge=0, lt=2**53)]


FromCaller = Hello | Act | Away | Ready | Choose | Start | Link | Pong
FROM_CALLER: Decoder[FromCaller] = Decoder(FromCaller)


class Refused(Message):
    reason: Reason


class Problem(Message):
    """Why a match could not start."""

    text: str


class Attendee(Struct, array_like=True):
    """One of the people in a room."""

    name: str
    status: Status
    wins: Count
    round_trip: Count


class RoomState(Message):
    game: str
    choices: dict[str, object]
    code: Annotated[str, Meta(max_length=16)]
    invites: list[tuple[str, str]]  # Each has the name of its network interface.
    people: Annotated[list[Attendee], Meta(max_length=MAX_PEOPLE)]
    you: Count
    chooser: Count  # The chooser picks the game and its options. Like `you`, it is an index.
    matches: Count  # The room has finished this many.
    stand_ins: Annotated[list[Count], Meta(max_length=MAX_PEOPLE)]  # The computer has these seats.
    watchers: Count

    def __post_init__(self) -> None:
        if max(self.you, self.chooser) >= len(self.people):
            raise ValueError("people")


class RoundStart(Message):
    game: str
    rules: int
    options: dict[str, object]
    seed: Annotated[int, Meta(ge=0, lt=2**53)]
    seat: Count | None = None  # A watcher has none.
    token: Token = ""  # The seat's result is stored under this name.
    is_rated: bool = False


class LogPiece(Message):
    """A part of a log that is too long for one `Update`."""

    log: str


class Update(Message):
    now: GameTime
    final: GameTime  # No late key can change what came before this.
    log: str = ""
    checksum: int | None = None
    # While a heat's log is secret, this has the true time, and what the caller may see.
    seen: tuple[GameTime, object] | None = None
    ping: int | None = None


class Ping(Message):
    ping: int


FromRoom = Refused | Problem | RoomState | RoundStart | LogPiece | Update | Ping
FROM_ROOM: Decoder[FromRoom] = Decoder(FromRoom)


def checksum(match: Match) -> int:
    """A number by which a terminal and the referee can tell that they have the same match."""
    return crc32(repr(match.position).encode())
