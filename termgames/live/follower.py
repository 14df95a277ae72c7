"""The client of a room or of a live round. It checks all that it is sent."""

from collections.abc import Mapping
from typing import Any

from termgames.engine.spec import GameSpec
from termgames.errors import BadInput
from termgames.i18n import N_
from termgames.live import adverts
from termgames.live.connection import Connection, Message, address, unix_socket
from termgames.live.invite import Invite
from termgames.live.live_round import LiveRound
from termgames.live.room_state import RoomState

MAX_LINE = 2**18  # A round's options may hold a whole level.
NONSENSE = N_("the room has sent something that makes no sense")
REFUSALS = {
    "version": N_(
        "that room runs another version of termgames: whoever has the older must upgrade"
    ),
    "code": N_("that room needs its code"),
    "full": N_("that room is full"),
    "replaced": N_("you have joined the room from another terminal"),
    "silent": N_("your connection fell silent, so you have left the room"),
}


def versions(games: Mapping[str, GameSpec]) -> dict[str, int]:
    """All that must be alike for two programs to play together."""
    rules = {name: spec.versus.rules_version for name, spec in games.items() if spec.versus}
    return {"protocol": adverts.PROTOCOL, **rules}


def connect_locally(home: str, id: str) -> Connection:
    """Connect to what has that advert. Raises OSError if it has gone."""
    sock = unix_socket()
    try:
        sock.settimeout(1)
        with address(adverts.folder_in(home), id) as name:
            sock.connect(name)
    except OSError:
        sock.close()
        raise
    return Connection(sock, MAX_LINE)


class Follower:
    def __init__(self, connection: Connection, games: Mapping[str, GameSpec], **hello: Any) -> None:
        self._games, self.connection = games, connection
        self.room: RoomState | None = None
        self.invite: Invite | None = None  # It has come by this invite, if over the network.
        self.round: LiveRound | None = None  # This is the latest round that has had an update.
        self._starting: LiveRound | None = None
        self.refusal = ""  # This says why the connection has ended, if that is known.
        self.problem = ""  # This says why the last match could not start.
        self.messages = 0  # This many have come.
        self.send(versions=versions(games), **hello)

    @property
    def sockets(self) -> list[int]:
        return [self.connection.fileno()] if self.connection.is_open else []

    def send(self, **message: Any) -> None:
        self.connection.send(**message)

    def catch_up(self, answers_pings: bool = True) -> None:
        """Take the messages that have come. Anything unsound ends the connection."""
        ping = None
        for message in self.connection.receive():
            self.messages += 1
            try:
                self._take(message)
            except (BadInput, LookupError, TypeError, ValueError, OverflowError):
                self.refusal = NONSENSE
                self.connection.close()
                return
            ping = message.get("ping", ping)
        if type(ping) is int and answers_pings and not self.connection.has_unsent:
            self.send(pong=ping)

    def _take(self, message: Message) -> None:
        match message:
            case {"refused": reason}:
                self.refusal = REFUSALS[reason]
            case {"problem": str(problem)}:
                self.problem = problem[:200]
            case {"room": fields}:
                self.room = RoomState.from_json(fields, self._games)
            case {"round": _}:
                self._starting = LiveRound(message, self._games)
                if self.connection.is_remote and not self._starting.final.mode.seats:
                    raise ValueError("round")  # Only a match is sure to end soon by itself.
            case {"log": _} if self._starting:
                self._starting.take(message)
                self.round = self._starting if "now" in message else self.round
