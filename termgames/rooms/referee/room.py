"""A room: its people, who is ready, what they will play next, and the tally of the evening."""

from collections import deque
from collections.abc import Mapping
from itertools import count

from termgames.engine.options import Options, Values
from termgames.engine.spec import GameSpec
from termgames.engine.timeline import reach_for
from termgames.files import Library
from termgames.rooms.shared.messages import MAX_PEOPLE, RoomState
from termgames.rooms.shared.options import match_options, room_options
from termgames.rooms.shared.sender import RoundSender
from termgames.rooms.shared.server import Caller
from termgames.session.person import Person
from termgames.text import fit

READY_SECONDS = 60  # Somebody who has waited this long may have walked off, and is asked again.
CHOOSING_SECONDS = 15  # Somebody who is ready waits this long for a chooser who does nothing.
MAX_REMEMBERED = 32  # The tally is kept for this many people, with those who have left.
LOCAL_MS = 4


class AdmittedPerson:
    """Somebody who is in a room, or has been."""

    def __init__(self, person: Person, name: str, caller: Caller, is_local_player: bool) -> None:
        self.person = person
        self.name = name
        self.caller = caller
        # A local player's results belong in the referee's database.
        self.is_local_player = is_local_player
        self.sender: RoundSender | None = None
        self.ready_until = 0.0
        self.pinged_at = 0.0
        self.active_at = 0.0
        self.is_away = False
        # Somebody who held up the room does not choose until they are back.
        self.is_passed_over = False
        # The time is cleared once the result is known to have arrived.
        self.result_sent_at: float | None = None
        self.wins = 0
        self.last_match = 0
        # The link to their terminal's screen has a typical and a slowest round trip.
        self.terminal_link = 0, 0
        self.network_trips: deque[int] = deque(maxlen=8)
        self.told: RoomState | None = None

    @property
    def is_present(self) -> bool:
        return self.caller.connection.is_open

    @property
    def is_at_home(self) -> bool:
        """Whether they play on the referee's computer."""
        return self.is_local_player or not self.caller.connection.is_remote

    @property
    def round_trip(self) -> int:
        trips = sorted(self.network_trips)
        return self.terminal_link[0] + (trips[len(trips) // 2] if self._is_far else 0)

    @property
    def reach(self) -> int:
        """How far back their keys may go."""
        return reach_for(self.terminal_link[1] + (max(self.network_trips) if self._is_far else 0))

    @property
    def _is_far(self) -> bool:
        return min(self.network_trips, default=0) >= LOCAL_MS


class Room:
    def __init__(self, games: Mapping[str, GameSpec], game: str, library: Library) -> None:
        self._games = games
        self._library = library
        self.spec = games[game]
        # People are kept by identity, in the order of arrival.
        self.members: dict[str, AdmittedPerson] = {}
        self.matches = 0
        self._choices: dict[str, Values] = {}  # Each game keeps its own.

    @property
    def present(self) -> list[AdmittedPerson]:
        """The people who are here."""
        return [member for member in self.members.values() if member.is_present]

    @property
    def chooser(self) -> AdmittedPerson | None:
        """Who chooses the game and its options, and may start without the others."""
        return min(self.present, key=lambda member: member.is_passed_over, default=None)

    def pass_the_choice_on(self, now: float) -> None:
        """Pass over a chooser who has walked away, and all after them who have, if others wait."""
        ready = [member for member in self.present if now < member.ready_until]
        if ready and self.chooser not in ready:
            waiting_since = min(member.ready_until for member in ready) - READY_SECONDS
            for member in self.present[: self.present.index(ready[0])]:
                is_idle = now > max(member.active_at, waiting_since) + CHOOSING_SECONDS
                member.is_passed_over |= member.is_away or is_idle

    @property
    def seats(self) -> int:
        assert self.spec.versus
        assert self.spec.versus.seats
        return self.spec.versus.seats.most

    @property
    def choices(self) -> Values:
        if self.spec.name not in self._choices:
            self._choices[self.spec.name] = {o.name: o.default for o in room_options(self.spec)}
        return self._choices[self.spec.name]

    @property
    def is_full(self) -> bool:
        return len(self.present) >= MAX_PEOPLE

    def enter(self, person: Person, caller: Caller, is_local_player: bool) -> AdmittedPerson:
        """Let somebody in. If they have been here before, they take the place of their old self."""
        if member := self.members.get(person.identity):
            member.person = person
            member.caller = caller
            member.sender = None
            member.told = None
            member.ready_until = 0
            member.is_away = False
            return member
        if len(self.members) >= MAX_REMEMBERED:
            gone = (key for key, each in self.members.items() if not each.is_present)
            del self.members[min(gone, key=lambda key: self.members[key].last_match)]
        member = AdmittedPerson(person, self._free_name(person.name), caller, is_local_player)
        self.members[person.identity] = member
        return member

    def choose(self, game: str, choices: Values) -> None:
        """Change the game or its options. What the game does not offer is ignored."""
        if game in self._games and self._games[game].versus:
            self.spec = self._games[game]
        offered = room_options(self.spec)
        sound = {o.name: choices[o.name] for o in offered if o.is_choice(choices.get(o.name))}
        self._choices[self.spec.name] = {**self.choices, **sound}
        self.make_nobody_ready()

    def make_nobody_ready(self) -> None:
        for member in self.members.values():
            member.ready_until = 0

    def next_players(self, now: float) -> list[AdmittedPerson]:
        """Those who are ready and get a seat. Whoever has waited longest for one comes first."""
        ready = [member for member in self.present if now < member.ready_until]
        chosen = sorted(ready, key=lambda member: member.last_match)[: self.seats]
        return [member for member in ready if member in chosen]

    def options_for(self, players: list[AdmittedPerson]) -> Options:
        """The options of the next match. Raises BadInput if it cannot be played."""
        computers = self.choices["computers"]
        assert self.spec.versus
        assert isinstance(computers, int)
        seats = max(2, min(self.seats, len(players) + computers))
        seating = {"rivals": seats - 1, "names": [member.name for member in players]}
        return match_options(self.spec, {**self.choices, **seating}, self._library)

    def _free_name(self, name: str) -> str:
        taken = {member.name.casefold() for member in self.members.values()}
        numbered = (f"{fit(name, 8)} {number}" if number > 1 else name for number in count(1))
        return next(each for each in numbered if each.casefold() not in taken)
