"""The one authority of a room. It admits people, and runs their matches one after another."""

import hmac
import secrets
import select
import time
from collections.abc import Container, Mapping, Sequence
from contextlib import ExitStack
from functools import partial
from socket import socket
from typing import NamedTuple

from termgames.engine.spec import GameSpec
from termgames.engine.work import Scheduler
from termgames.errors import BadInput
from termgames.files import Library
from termgames.rooms.referee.match import RefereedMatch
from termgames.rooms.referee.room import READY_SECONDS, AdmittedPerson, Room
from termgames.rooms.shared import adverts
from termgames.rooms.shared.adverts import Advert
from termgames.rooms.shared.connection import Connection
from termgames.rooms.shared.invite import SECRET_BYTES, Invite
from termgames.rooms.shared.listener import Listener, listen_on_network
from termgames.rooms.shared.messages import (
    Act,
    Attendee,
    Away,
    Choose,
    FromCaller,
    Hello,
    Link,
    Ping,
    Pong,
    Problem,
    Ready,
    Reason,
    Refused,
    RoomState,
    Start,
    Status,
)
from termgames.rooms.shared.options import versions
from termgames.rooms.shared.results import match_save
from termgames.rooms.shared.sender import RoundSender
from termgames.rooms.shared.server import Caller, Clock, Server, Wrap
from termgames.session.person import Person
from termgames.store import spill
from termgames.store.dailies import host_salt
from termgames.store.database import Database

EMPTY_ROOM_SECONDS = 15  # A new room waits this long for its first person.
SILENT_SECONDS = 6  # Somebody who has not answered for this long has left, unless they are seated.
PING_SECONDS = 0.45
LONGEST_ROUND_TRIP_MS = 3000


class Opening(NamedTuple):
    """What a new room is to be."""

    home: str
    game: str
    code: str = ""
    listen: tuple[str, int] | None = None
    slot: int = 0


class Referee:
    def __init__(
        self, opening: Opening, games: Mapping[str, GameSpec], clock: Clock = time.monotonic
    ) -> None:
        """Open a room. Raises OSError."""
        self._opening = opening
        self._games = games
        self._clock = clock
        # The address in this invite works on this computer alone.
        self.invite: Invite | None = None
        self._invites: list[tuple[str, str]] = []
        self.listener: Listener | None = None
        with ExitStack() as undo:
            listening: dict[socket, Wrap] = {}
            if opening.listen:
                sock = undo.enter_context(listen_on_network(*opening.listen))
                listening[sock] = self._open_to_the_network(*sock.getsockname()[:2])
            if adverts.IS_POSSIBLE:
                self.listener = Listener.open(opening.home)
                listening[self.listener.socket] = Connection
            undo.pop_all()
        self.server = Server(listening, clock)
        self._database = Database(opening.home)
        self._salt = host_salt(self._database)
        self._database.close()
        self._room = Room(games, opening.game, Library(opening.home))
        self._match: RefereedMatch | None = None
        self._last_match: RefereedMatch | None = None
        self._outside_watchers: list[RoundSender] = []
        self._scheduler = Scheduler()
        self._opened_at = clock()
        self._since = time.time()
        self._attendance: tuple[object, ...] | None = None  # During a match, this is who is here.
        self._advertised: Advert | None = None
        self._advertise()

    @property
    def is_open(self) -> bool:
        is_new = not self._room.members and self._clock() < self._opened_at + EMPTY_ROOM_SECONDS
        return is_new or bool(self._match or self._room.present)

    @property
    def deadline(self) -> float:
        """When `turn` is next needed, if no message comes."""
        if self._scheduler.background:
            return self._clock()
        pinged = min((member.pinged_at for member in self._room.present), default=self._clock())
        ping_at = pinged + PING_SECONDS
        return min(ping_at, self._match.deadline) if self._match else ping_at

    def run(self) -> None:
        while self.is_open:
            seconds = max(0, self.deadline - self._clock())
            if sockets := self.server.sockets:
                self.turn(select.select(sockets, [], [], seconds)[0])
            else:  # Windows cannot select on nothing.
                time.sleep(seconds)

    def turn(self, ready: Container[int]) -> None:
        """Do all that is due, with the messages on those sockets."""
        with self._scheduler.running():
            heard = self.server.listen(ready)
            now = self._clock()
            if self._match:
                self._match.advance(
                    now, any(isinstance(message, Act) for _caller, message in heard)
                )
            for caller, message in heard:
                self._hear(caller, message, now)
            self._drop_the_silent(now)
            if self._match:
                self._match.fill_empty_seats(now)
            elif self._room.present and all(now < m.ready_until for m in self._room.present):
                self._start_match(now)
            else:
                self._room.pass_the_choice_on(now)
            self._send_match(now)
            if self._match and self._match.simulation.over:
                self._end_match(self._match)
            if self._may_room_have_changed(heard):
                self._send_room(now)
            if self._scheduler.background:
                self._scheduler.run_slice()
        self._database.flush()
        if not (self._match or self._database.waiting):
            self._database.close()  # A room may outlast the last game, which must leave no WAL.

    def close(self) -> None:
        self.server.close()
        if self.listener:
            self.listener.close()
        spill.close(self._database)

    def _open_to_the_network(self, bound_to: str, port: int) -> Wrap:
        from termgames.rooms.shared import network  # Most rooms are for one computer.

        context, pin = network.server_context()
        here = "127.0.0.1" if bound_to in ("0.0.0.0", "::") else bound_to
        self.invite = invite = Invite(here, port, secrets.token_hex(SECRET_BYTES), pin)
        self._invites = [
            (invite._replace(address=ip).word, interface)
            for ip, interface in network.reachable_at(bound_to)
        ]
        return partial(network.TlsConnection, context=context)

    def _hear(self, caller: Caller, message: FromCaller, now: float) -> None:
        if not caller.is_admitted:
            if isinstance(message, Hello) and caller.connection.is_open:
                self._greet(caller, message)
            else:
                caller.connection.close()
        # A member's last words count, though the connection has closed behind them.
        elif member := next((m for m in self._room.members.values() if m.caller is caller), None):
            self._note_link(member, message, now)
            self._obey(member, message, now)

    def _greet(self, caller: Caller, hello: Hello) -> None:
        """Admit a caller or send them away. Without the secret, they are not even told why."""
        secret = ""
        if self.invite and caller.connection.is_remote:
            secret = self.invite.secret
        person = hello.person
        if not hmac.compare_digest(hello.secret, secret):
            caller.connection.close()
        elif hello.versions != versions(self._games):
            _send_away(caller, "version")
        elif hello.watch:
            self._admit_watcher(caller, person)
        elif person.identity in self._room.members:
            _send_away(self._room.members[person.identity].caller, "replaced")
            self._admit(caller, person, secret)
        elif not secret and hello.code != self._opening.code:
            _send_away(caller, "code")
        elif self._room.is_full:
            _send_away(caller, "full")
        else:
            self._admit(caller, person, secret)

    def _admit(self, caller: Caller, person: Person, scope: str) -> None:
        caller.is_admitted = True
        member = self._room.enter(person, caller, person.is_player_of(self._salt, scope))
        member.active_at = self._clock()
        member.is_passed_over = False
        if member.result_sent_at and self._last_match:
            self._last_match.sender_for(caller.connection, member).update()

    def _admit_watcher(self, caller: Caller, person: Person) -> None:
        identity = person.identity if person.is_player_of(self._salt, "") else None
        is_allowed = self._advertised and adverts.may_watch(self._advertised, identity)
        if self._match and is_allowed and not caller.connection.is_remote:
            caller.is_admitted = True
            self._outside_watchers.append(self._match.sender_for(caller.connection, None))
            self._outside_watchers[-1].update()
        else:
            caller.connection.close()

    def _note_link(self, member: AdmittedPerson, message: FromCaller, now: float) -> None:
        match message:
            case Link(typical, slowest):
                member.terminal_link = _plausible(typical), _plausible(slowest)
            case Pong(sent_at):
                if member.caller.connection.is_remote:
                    member.network_trips.append(_plausible(round(1000 * now) - sent_at))
                if member.result_sent_at and sent_at > 1000 * member.result_sent_at + 1:
                    member.result_sent_at = None

    def _obey(self, member: AdmittedPerson, message: FromCaller, now: float) -> None:
        match = self._match
        is_chooser = not match and member is self._room.chooser
        if isinstance(message, Act | Ready | Choose) or message == Away(is_away=False):
            member.active_at = now
            member.is_passed_over = False
        match message:
            case Act() if match:
                member.is_away = False
                match.act(member, message)
            case Away(is_away):
                if is_away:
                    member.ready_until = 0
                member.is_away = is_away
            case Ready(is_ready) if not match:
                member.is_away = False
                member.ready_until = now + READY_SECONDS if is_ready else 0
            case Choose(game, choices) if is_chooser:
                self._room.choose(game, choices)
            case Start() if is_chooser and now < member.ready_until:
                self._start_match(now)

    def _drop_the_silent(self, now: float) -> None:
        for member in self._room.present:
            is_seated = self._match and member in self._match.seated
            if now > member.caller.heard_at + SILENT_SECONDS and not is_seated:
                _send_away(member.caller, "silent")

    def _start_match(self, now: float) -> None:
        room = self._room
        players = self._room.next_players(now)
        room.make_nobody_ready()
        try:
            options = room.options_for(players)
        except BadInput as error:
            for member in room.present:
                member.caller.connection.send(Problem(str(error)))
            return
        self._match = RefereedMatch(room.spec, options, players, self._opening.slot, now)
        for member in room.members.values():
            member.result_sent_at = None
            if member in players:
                member.last_match = room.matches + 1

    def _send_match(self, now: float) -> None:
        """Send the match's news. A ping goes with it if one is nearly due, and else by itself."""
        match = self._match
        has_news = bool(match and match.take_news())
        for member in self._room.present:
            connection = member.caller.connection
            is_due = now >= member.pinged_at + (PING_SECONDS / 2 if has_news else PING_SECONDS)
            ping = round(1000 * now) if is_due else None
            if is_due:
                member.pinged_at = now
            if match and (has_news or is_due or not member.sender):
                member.sender = member.sender or match.sender_for(connection, member)
                member.sender.update(member.round_trip, ping)
            elif ping is not None and not connection.has_unsent:
                connection.send(Ping(ping))
        self._outside_watchers = [
            sender for sender in self._outside_watchers if sender.connection.is_open
        ]
        if has_news:
            for sender in self._outside_watchers:
                sender.update()

    def _end_match(self, match: RefereedMatch) -> None:
        """Count and store a match. Its players have been told, whatever the database does."""
        self._match = None
        self._last_match = match
        self._room.matches += 1
        for seat, member in enumerate(match.players):
            member.wins += match.game.results()[seat].outcome == "win"
            member.result_sent_at = self._clock() if member in match.seated else None
            if member.is_local_player:
                token = match.token_of(member)
                save = match_save(match.simulation, seat, token, member.person, match.is_rated)
                save.hand_to(self._database)
        for member in self._room.members.values():
            member.sender = None
        for sender in self._outside_watchers:
            sender.connection.close()

    def _may_room_have_changed(self, heard: Sequence[tuple[Caller, FromCaller]]) -> bool:
        """False for a turn that has only moved a match on, as nearly all of a match's turns do."""
        before = self._attendance
        self._attendance = None
        if match := self._match:
            counts = len(self.server.callers), len(self._outside_watchers)
            self._attendance = match, match.stand_ins, match.seated, self._room.present, counts
        is_only_play = all(isinstance(message, Act | Pong | Link) for _caller, message in heard)
        return not (is_only_play and before and before == self._attendance)

    def _send_room(self, now: float) -> None:
        room = self._room
        match = self._match
        present = self._room.present
        people = [self._attendee(member, now) for member in present]
        watchers = 0
        if match:
            waiting = sum(each.status == "watching" for each in people)
            watchers = len(self._outside_watchers) + waiting
        for you, member in enumerate(present):
            state = RoomState(
                game=room.spec.name,
                choices=dict(room.choices),
                code=self._opening.code,
                # A guest has the invite that they came by.
                invites=self._invites if member.is_at_home else [],
                people=people,
                you=you,
                chooser=present.index(room.chooser or member),
                matches=room.matches,
                stand_ins=match.stand_ins if match else [],
                watchers=watchers,
            )
            if state != member.told:
                member.told = state
                member.caller.connection.send(state)
        self._advertise()

    def _attendee(self, member: AdmittedPerson, now: float) -> Attendee:
        # A link's time changes often, and is not worth a frame during a match.
        round_trip = 0 if self._match else round(member.round_trip, -1)
        return Attendee(member.name, self._status(member, now), member.wins, round_trip)

    def _status(self, member: AdmittedPerson, now: float) -> Status:
        if self._match:
            return "playing" if member in self._match.seated else "watching"
        is_away = member.is_away or member.is_passed_over
        if is_away:
            return "away"
        if now < member.ready_until:
            return "ready"
        return "here"

    def _advertise(self) -> None:
        if not self.listener:
            return
        room = self._room
        match = self._match
        opening = self._opening
        present = room.present
        seated = match.seated if match else []
        assert room.spec.versus
        assert room.spec.versus.seats
        identities = {member: identity for identity, member in room.members.items()}
        advert = Advert(
            id=self.listener.id,
            game=room.spec.name,
            names=[member.name for member in (match.players if match else present)],
            since=self._since,
            state="playing" if match else "waiting",
            people=[identities[member] for member in dict.fromkeys([*present, *seated])],
            seated=[identities[member] for member in seated],
            code=opening.code,
            has_space=len({*present, *seated}) < room.seats,
            port=self.invite.port if self.invite else 0,
            host=next(iter(room.members), ""),
            watchable=all(member.person.watchable for member in seated),
            has_hidden_boards=not room.spec.versus.seats.share_keyboard,
            slot=opening.slot,
        )
        if advert != self._advertised:
            self._advertised = advert
            self.listener.advertise(advert)


def _send_away(caller: Caller, reason: Reason) -> None:
    caller.connection.send(Refused(reason))
    caller.connection.close()


def _plausible(round_trip: int) -> int:
    """A round trip that a caller has given, within what a real link could take."""
    return max(0, min(round_trip, LONGEST_ROUND_TRIP_MS))
