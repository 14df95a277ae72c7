"""The client of a room or of a live round. It checks all that it is sent."""

from collections.abc import Mapping

from msgspec import DecodeError

from termgames.engine.spec import GameSpec
from termgames.errors import BadInput
from termgames.i18n import N_
from termgames.rooms.client.round import ClientRound
from termgames.rooms.shared import adverts
from termgames.rooms.shared.connection import Connection
from termgames.rooms.shared.invite import Invite
from termgames.rooms.shared.listener import unix_socket
from termgames.rooms.shared.messages import (
    FROM_ROOM,
    FromCaller,
    FromRoom,
    Hello,
    LogPiece,
    Ping,
    Pong,
    Problem,
    Reason,
    Refused,
    RoomState,
    RoundStart,
    Update,
)
from termgames.rooms.shared.options import room_options

MAX_LINE = 2**18  # A round's options may hold a whole level.
NONSENSE = N_("the room has sent something that makes no sense")
REFUSALS: dict[Reason, str] = {
    "version": N_(
        "that room runs another version of termgames: whoever has the older must upgrade"
    ),
    "code": N_("that room needs its code"),
    "full": N_("that room is full"),
    "replaced": N_("you have joined the room from another terminal"),
    "silent": N_("your connection fell silent, so you have left the room"),
}


def connect_locally(home: str, id: str) -> Connection:
    """Connect to what has that advert. Raises OSError if it has gone."""
    sock = unix_socket()
    try:
        sock.settimeout(1)
        sock.connect(adverts.socket_path(adverts.folder_in(home), id))
    except OSError:
        sock.close()
        raise
    return Connection(sock, MAX_LINE)


class RoomClient:
    def __init__(self, connection: Connection, games: Mapping[str, GameSpec], hello: Hello) -> None:
        self._games = games
        self.connection = connection
        self.room: RoomState | None = None
        self.invite: Invite | None = None  # Only a client on the network has an invite.
        self.round: ClientRound | None = None  # A round counts from its first update on.
        self._starting: ClientRound | None = None
        self.refusal = ""  # A room may say why it has ended the connection.
        self.problem = ""  # A room may say why a match could not start.
        self.messages = 0  # A silent room is told from a busy one by this count.
        self.send(hello)

    @property
    def sockets(self) -> list[int]:
        return [self.connection.fileno()] if self.connection.is_open else []

    def send(self, message: FromCaller) -> None:
        self.connection.send(message)

    def catch_up(self, answers_pings: bool = True) -> None:
        """Take the messages that have come. Anything unsound ends the connection."""
        ping = None
        for line in self.connection.receive():
            self.messages += 1
            try:
                message = FROM_ROOM.decode(line)
                self._take(message)
            except (BadInput, DecodeError, LookupError, ValueError, RecursionError):
                self.refusal = NONSENSE
                self.connection.close()
                return
            if isinstance(message, Update | Ping) and message.ping is not None:
                ping = message.ping
        if ping is not None and answers_pings and not self.connection.has_unsent:
            self.send(Pong(ping))

    def _take(self, message: FromRoom) -> None:
        match message:
            case Refused(reason):
                self.refusal = REFUSALS[reason]
            case Problem(text):
                self.problem = text[:200]
            case RoomState():
                self.room = self._checked(message)
            case RoundStart():
                self._starting = ClientRound(message, self._games, self.send)
                if self.connection.is_remote and not self._starting.final.mode.seats:
                    raise ValueError("round")  # Only a match is sure to end soon by itself.
            case LogPiece() | Update() if self._starting:
                self._starting.take(message)
                if isinstance(message, Update):
                    self.round = self._starting

    def _checked(self, room: RoomState) -> RoomState:
        """A room's state, with only the choices that its game offers."""
        offered = room_options(self._games[room.game])
        if not all(each.is_choice(room.choices[each.name]) for each in offered):
            raise ValueError("choices")
        room.choices = {each.name: room.choices[each.name] for each in offered}
        room.invites = [(Invite.parse(word).word, name) for word, name in room.invites[:20]]
        return room
