"""Finding a room: one's own again, one that has space, a new one, or a friend's by its invite."""

import json
import os
import select
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from itertools import count

import termgames
from termgames.engine.spec import GameSpec
from termgames.errors import BadInput, Failure
from termgames.files import cause_of, make_data_folder
from termgames.i18n import _
from termgames.rooms.client.client import MAX_LINE, RoomClient, connect_locally
from termgames.rooms.shared import adverts
from termgames.rooms.shared.adverts import Advert
from termgames.rooms.shared.connection import Connection
from termgames.rooms.shared.invite import Invite
from termgames.rooms.shared.messages import Hello
from termgames.rooms.shared.options import versions
from termgames.session.person import Person

ANSWER_SECONDS = 2
CONNECT_SECONDS = 2.5
LOCK_SECONDS = 5
LONGEST_CODE = 16


def room_code(text: str) -> str:
    code = text.strip().casefold()
    if not (code.replace("-", "").isalnum() and len(code) <= LONGEST_CODE):
        raise BadInput(_("a room's code has 1 to 16 letters and digits"))
    return code


class Lobby:
    """The way into rooms, for one person. Its methods raise Failure."""

    def __init__(
        self, home: str, games: Mapping[str, GameSpec], person_for: Callable[[str], Person]
    ) -> None:
        """`person_for` gives the person with their key for an invite's secret, or for none."""
        self._home = home
        self._games = games
        self._person_for = person_for

    def find_or_open(
        self, game: str, code: str, listen: tuple[str, int] | None = None
    ) -> RoomClient:
        try:
            with self._one_at_a_time():
                for advert in self._candidates(game, code, listen):
                    if client := self.enter(advert.id, code):
                        return client
                taken = {advert.slot for advert in adverts.read_all(self._home)}
                slot = next(number for number in count(1) if number not in taken)
                id, invite = start_referee(self._home, game, code, listen, slot)
        except OSError as error:
            raise Failure(_("no room could be opened: {cause}", cause=cause_of(error))) from None
        if invite and not id:  # Windows has no sockets in folders.
            return self.join(invite)
        if client := self.enter(id, code):
            return client
        raise Failure(_("no room could be opened: {cause}", cause=_("the referee does not answer")))

    def enter(self, id: str, code: str = "") -> RoomClient | None:
        """Enter the room with that advert. Returns None if it has gone."""
        try:
            connection = connect_locally(self._home, id)
        except (FileNotFoundError, ConnectionError, TimeoutError):
            return None
        hello = Hello(versions(self._games), self._person_for(""), code=code)
        client = RoomClient(connection, self._games, hello)
        return client if _is_let_in(client) else None

    def join(self, invite: Invite) -> RoomClient:
        place = invite.place
        try:
            sock = socket.create_connection((invite.address, invite.port), CONNECT_SECONDS)
        except ConnectionRefusedError:
            raise Failure(_("the room at {place} has closed", place=place)) from None
        except OSError:
            message = _("there is no route to {place}: a router or a firewall may be in the way")
            raise Failure(message.format(place=place)) from None
        if connection := _shake_hands(sock, invite.pin):
            hello = Hello(versions(self._games), self._person_for(invite.secret), invite.secret)
            client = RoomClient(connection, self._games, hello)
            client.invite = invite
            if _is_let_in(client):
                return client
        raise Failure(_("the invite is wrong: {place} has no such room", place=place))

    def _candidates(self, game: str, code: str, listen: tuple[str, int] | None) -> list[Advert]:
        """The rooms to try: those that this person is in, and then those that would have them."""
        rooms = [advert for advert in adverts.read_all(self._home) if advert.state != "solo"]
        if code:
            found = [advert for advert in rooms if advert.code == code]
            if listen and not all(advert.port for advert in found):
                raise Failure(_("that room is open already, without --listen"))
            return found
        identity = self._person_for("").identity
        if listen:  # The host may have left their room to a friend, who chose another game.
            own = [advert for advert in rooms if identity in (advert.host, *advert.people)]
            return [advert for advert in own if advert.port and listen[1] in (0, advert.port)]
        rooms = [advert for advert in rooms if advert.game == game]
        own = [advert for advert in rooms if identity in advert.people]
        public = [advert for advert in rooms if advert.has_space and not advert.code]
        return own + sorted(public, key=lambda advert: advert.state != "waiting")

    @contextmanager
    def _one_at_a_time(self) -> Iterator[None]:
        """Hold the lobby's lock, so that two who come together do not each open a room.

        A stopped process is not waited for.
        """
        if not adverts.IS_POSSIBLE:
            yield
            return
        make_data_folder(self._home)
        give_up = time.monotonic() + LOCK_SECONDS
        with open(os.path.join(self._home, adverts.ROOMS_LOCK), "ab") as lock:
            while adverts.is_locked(lock.fileno()) and time.monotonic() < give_up:
                time.sleep(0.02)
            yield


def _shake_hands(plain: socket.socket, pin: str) -> Connection | None:
    """Start TLS. Returns None, with nothing sent, if the certificate is not the pinned one."""
    import ssl  # A room on this computer needs neither of these.

    from termgames.rooms.shared import network

    give_up = time.monotonic() + CONNECT_SECONDS
    with suppress(OSError), ExitStack() as undo:
        sock = undo.enter_context(network.as_client(undo.enter_context(plain)))
        while not sock.version() and (left := give_up - time.monotonic()) > 0:
            try:
                sock.do_handshake()
            except ssl.SSLWantReadError:
                wait_for_answer([sock.fileno()], left)
        if sock.version() and network.pin_of(sock.getpeercert(binary_form=True) or b"") == pin:
            undo.pop_all()
            return network.TlsConnection(sock, MAX_LINE)
    return None


def _is_let_in(client: RoomClient) -> bool:
    """Wait for a room's answer. Raises Failure if it is a refusal."""
    give_up = time.monotonic() + ANSWER_SECONDS
    while client.sockets and not client.room and (left := give_up - time.monotonic()) > 0:
        if wait_for_answer(client.sockets, left):
            client.catch_up()
    if not client.room:
        client.connection.close()
        if client.refusal:
            raise Failure(_(client.refusal))
    return bool(client.room)


def wait_for_answer(sockets: list[int], seconds: float) -> bool:
    return bool(select.select(sockets, [], [], seconds)[0])


def start_referee(
    home: str, game: str, code: str, listen: tuple[str, int] | None, slot: int
) -> tuple[str, Invite | None]:
    """Start a room's process, and return its advert's ID and its invite. Raises OSError."""
    process = subprocess.Popen(
        [sys.executable, "-m", "termgames.rooms.referee", home],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        cwd=os.path.dirname(termgames.__path__[0]),
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
    assert process.stdin
    assert process.stdout
    with process.stdin, process.stdout:
        process.stdin.write(json.dumps([game, code, listen, slot]).encode() + b"\n")
        process.stdin.flush()
        answer = json.loads(process.stdout.readline() or "{}")
    if sys.platform != "win32":
        process.wait()  # The child only forks the referee, and ends at once.
    if "id" not in answer:
        number = answer.get("errno", 0)
        raise OSError(number, os.strerror(number) if number else _("the referee does not answer"))
    return answer["id"], answer["invite"] and Invite(*answer["invite"])
