"""Being in a room: getting in, hearing its news, and keeping the results of its matches."""

import time
from functools import partial

from termgames.engine.match import ADJOURN, FORFEIT, Match
from termgames.engine.simulation import Simulation
from termgames.engine.spec import GameSpec
from termgames.errors import Failure
from termgames.i18n import _
from termgames.live.adverts import Advert
from termgames.live.follower import Follower, connect_locally
from termgames.live.invite import Invite
from termgames.live.live_round import LiveRound
from termgames.live.lobby import Lobby
from termgames.live.results import cut_short, match_save
from termgames.live.room_state import RoomState
from termgames.player import presence, stored
from termgames.player.presence import SEAT_AFAR
from termgames.player.session import Session
from termgames.store import spill
from termgames.store.database import BRIEF_TIMEOUT


class Membership:
    """A player's place in a room."""

    def __init__(self, session: Session, follower: Follower, invite: Invite | None = None) -> None:
        self._session, self.follower, self._invite = session, follower, invite
        self._kept: LiveRound | None = None
        self._note_round()

    @property
    def room(self) -> RoomState:
        assert self.follower.room
        return self.follower.room

    def catch_up(self, is_listening: bool = True) -> str:
        """Take the room's messages. Returns any news that is worth a bell."""
        before, round = self.room, self.follower.round
        self.follower.catch_up(answers_pings=is_listening)
        self._note_round()
        if self.follower.round is not round:
            return _("The match is starting")
        known = {each.name for each in before.people}
        if newcomer := next((each for each in self.room.people if each.name not in known), None):
            return _("{name} has arrived", name=newcomer.name)
        if _waits_for_you(self.room) and not _waits_for_you(before):
            return _("Everybody else is ready")
        return ""

    def forfeit(self) -> None:
        """Give up the seat. A referee elsewhere cannot store the loss, so it is stored here."""
        self.follower.send(forfeit=True)
        if (round := self.follower.round) and round.seat is not None and self._invite:
            round.final.act(FORFEIT, round.seat)
            round.final.act(ADJOURN)
            self._keep(round, round.token)
        self._session.settings.set(SEAT_AFAR, None)

    def salvage(self) -> Simulation | None:
        """What is left of a match whose referee is lost: its stored end, or its finished heats."""
        round, session = self.follower.round, self._session
        if not round or round.seat is None or round is self._kept:
            return None
        spill.recover(session.database)
        if listing := session.rounds.with_token(round.token):
            return stored.load(session, listing).to_end()
        if not (isinstance(round.final.game, Match) and round.final.game.heats_ended):
            return None
        round.final.act(ADJOURN)
        self._keep(round, cut_short(round.token))
        return round.final

    def _note_round(self) -> None:
        round = self.follower.round
        if not round or round.seat is None or round is self._kept:
            return
        if round.final.over:
            self._keep(round, round.token)
            if self._invite:
                self._session.settings.set(SEAT_AFAR, None)
        elif self._invite and not presence.held_seat(self._session, ()):
            self._session.settings.set(SEAT_AFAR, [self._invite.word, time.time()])

    def _keep(self, round: LiveRound, token: str) -> None:
        """Store a result. The referee may store it too, and it is then there only once."""
        self._kept, session = round, self._session
        if round.agrees and round.seat is not None and not session.is_guest:
            save = match_save(
                round.final, round.seat, token, presence.person(session), round.is_rated
            )
            save.hand_to(session.database, timeout=BRIEF_TIMEOUT)


def find_or_open(
    session: Session, spec: GameSpec, code: str = "", listen: tuple[str, int] | None = None
) -> Membership:
    if not listen:
        presence.require_posix()
    follower = lobby_of(session).find_or_open(spec.name, code, listen)
    assert follower.room
    is_by_network = follower.connection.is_remote
    return Membership(
        session, follower, Invite.parse(follower.room.invite) if is_by_network else None
    )


def join(session: Session, invite: Invite) -> Membership:
    return Membership(session, lobby_of(session).join(invite), invite)


def rejoin(session: Session, seat: Advert | str) -> Membership:
    """Go back to what `presence.held_seat` has found."""
    if isinstance(seat, str):
        session.settings.set(SEAT_AFAR, None)  # It is set again if the match is still on.
        return join(session, Invite.parse(seat))
    if follower := lobby_of(session).enter(seat.id):
        return Membership(session, follower)
    raise Failure(_("that match is over"))


def watch(session: Session, advert: Advert) -> Follower | None:
    """Start watching a live round. Returns None if it has ended meanwhile."""
    try:
        sock = connect_locally(session.library.home, advert.id)
    except OSError:
        return None
    return Follower(sock, session.games, secret="", watch=True, person=presence.person(session))


def lobby_of(session: Session) -> Lobby:
    return Lobby(session.library.home, session.games, partial(presence.person, session))


def _waits_for_you(room: RoomState) -> bool:
    unready = [index for index, each in enumerate(room.people) if each.status != "ready"]
    is_between_matches = room.people[room.you].status in ("here", "away")
    return len(room.people) > 1 and unready == [room.you] and is_between_matches
