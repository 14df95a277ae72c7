"""Being in a room: getting in, hearing its news, and keeping the results of its matches."""

import time
from contextlib import suppress

from termgames.engine.match import Match
from termgames.engine.simulation import Simulation
from termgames.engine.spec import GameSpec
from termgames.errors import Failure
from termgames.i18n import _
from termgames.play import stored
from termgames.rooms.client import presence
from termgames.rooms.client.client import RoomClient, connect_locally
from termgames.rooms.client.lobby import Lobby
from termgames.rooms.client.presence import SEAT_AFAR
from termgames.rooms.client.round import ClientRound
from termgames.rooms.shared.adverts import Advert
from termgames.rooms.shared.invite import Invite
from termgames.rooms.shared.messages import Hello, RoomState
from termgames.rooms.shared.options import versions
from termgames.rooms.shared.results import cut_short, match_save
from termgames.session import Session
from termgames.store import spill
from termgames.store.database import BRIEF_TIMEOUT

OWN_ROOM = "own room"


class ClientAttendance:
    """A player's place in a room."""

    def __init__(self, session: Session, client: RoomClient) -> None:
        self._session = session
        self.client = client
        self._invite = client.invite
        self._kept: ClientRound | None = None
        self._kept_so_far: tuple[ClientRound, int] | None = (
            None  # The round was last stored after this many heats.
        )
        self._note_round()

    @property
    def room(self) -> RoomState:
        assert self.client.room
        return self.client.room

    @property
    def is_at_home(self) -> bool:
        """Whether the room's referee runs on this computer."""
        return not self._invite or bool(self.room.invites)

    @property
    def invites(self) -> list[tuple[Invite, str]]:
        """The invites to pass on, each with its network interface. The likeliest comes first."""
        offered = [(Invite.parse(word), interface) for word, interface in self.room.invites]
        return offered or ([(self._invite, "")] if self._invite else [])

    def catch_up(self, is_listening: bool = True) -> str:
        """Take the room's messages. Returns any news that is worth a bell."""
        before = self.room
        round = self.client.round
        self.client.catch_up(answers_pings=is_listening)
        self._note_round()
        if self.client.round is not round:
            return _("The match is starting")
        known = {each.name for each in before.people}
        if newcomer := next((each for each in self.room.people if each.name not in known), None):
            return _("{name} has arrived", name=newcomer.name)
        if _waits_for_you(self.room) and not _waits_for_you(before):
            return _("Everybody else is ready")
        return ""

    def forfeit(self) -> None:
        """Give up the seat. A referee elsewhere cannot store the loss, so it is stored here."""
        round = self.client.round
        assert round
        assert round.seat is not None
        round.give_up(round.seat, "resigned")
        if self._invite:
            self._keep(round, round.adjourned_copy(forfeiting=round.seat), round.token)
        self._session.settings.set(SEAT_AFAR, None)

    def salvage(self) -> Simulation | None:
        """What is left of a match whose referee is lost: its stored end, or its finished heats."""
        round = self.client.round
        session = self._session
        if not round or round.seat is None or round is self._kept:
            return None
        spill.recover(session.database)
        if listing := session.rounds.with_token(round.token):
            return stored.load(session, listing).to_end()
        if not (isinstance(round.final.game, Match) and round.final.game.heats_ended):
            return None
        ended = round.adjourned_copy()
        self._keep(round, ended, cut_short(round.token))
        return ended

    def _note_round(self) -> None:
        round = self.client.round
        if not round or round.seat is None or round is self._kept:
            return
        if round.final.over:
            self._keep(round, round.final, round.token)
            if self._invite:
                self._session.settings.set(SEAT_AFAR, None)
        elif self._invite:
            game = round.final.game
            assert isinstance(game, Match)
            # The referee cannot store it for a guest who drops out, so it is kept at each heat.
            if self._kept_so_far != (round, game.heats_ended):
                self._kept_so_far = (round, game.heats_ended)
                self._store(round, round.adjourned_copy(), cut_short(round.token), timeout=0)
                self._session.settings.set(SEAT_AFAR, [self._invite.word, time.time()])

    def _keep(self, round: ClientRound, ended: Simulation, token: str) -> None:
        self._kept = round
        self._store(round, ended, token, BRIEF_TIMEOUT)

    def _store(self, round: ClientRound, ended: Simulation, token: str, timeout: float) -> None:
        """Store a result. The referee may store it too, and it is then there only once."""
        if round.agrees and round.seat is not None and not self._session.is_guest:
            person = self._session.person()
            save = match_save(ended, round.seat, token, person, round.is_rated)
            save.hand_to(self._session.database, timeout=timeout)


def find_or_open(
    session: Session, spec: GameSpec, code: str = "", listen: tuple[str, int] | None = None
) -> ClientAttendance:
    if not listen:
        presence.require_posix()
    # On Windows a room has no advert, so its host comes back by its invite.
    match session.settings.get(OWN_ROOM):
        case [str(word), command] if command == [code, *(listen or ())]:
            with suppress(Failure):
                return join(session, Invite.parse(word))
    client = lobby_of(session).find_or_open(spec.name, code, listen)
    if client.invite and listen:
        session.settings.set(OWN_ROOM, [client.invite.word, [code, *listen]])
    return ClientAttendance(session, client)


def join(session: Session, invite: Invite) -> ClientAttendance:
    return ClientAttendance(session, lobby_of(session).join(invite))


def rejoin(session: Session) -> ClientAttendance:
    """Go back to the match that holds the player's seat."""
    found = presence.live_adverts(session)
    seat = presence.held_seat(session, found) or presence.seat_afar(session)
    if seat and isinstance(seat, str):
        session.settings.set(SEAT_AFAR, None)  # Joining sets it again, if the match is still on.
        return join(session, Invite.parse(seat))
    if isinstance(seat, Advert) and (client := lobby_of(session).enter(seat.id)):
        return ClientAttendance(session, client)
    raise Failure(_("that match is over"))


def watch(session: Session, advert: Advert) -> RoomClient | None:
    """Start watching a live round. Returns None if it has ended meanwhile."""
    try:
        connection = connect_locally(session.library.home, advert.id)
    except OSError:
        return None
    hello = Hello(versions(session.games), session.person(), watch=True)
    return RoomClient(connection, session.games, hello)


def lobby_of(session: Session) -> Lobby:
    return Lobby(session.library.home, session.games, session.person)


def _waits_for_you(room: RoomState) -> bool:
    unready = [index for index, each in enumerate(room.people) if each.status != "ready"]
    is_between_matches = room.people[room.you].status in ("here", "away")
    return len(room.people) > 1 and unready == [room.you] and is_between_matches
