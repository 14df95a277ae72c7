"""One match in a room, as its referee runs it and as it goes into a player's history."""

import secrets
from collections.abc import Sequence

from termgames.engine.driver import Driver, Seat
from termgames.engine.game import Rng, fresh_seed
from termgames.engine.match import Match, SecretMatch
from termgames.engine.options import Options
from termgames.engine.record import is_players_action
from termgames.engine.simulation import Simulation
from termgames.engine.spec import GameSpec
from termgames.rooms.referee.room import AdmittedPerson
from termgames.rooms.shared.connection import Connection
from termgames.rooms.shared.messages import Act
from termgames.rooms.shared.sender import RoundSender

STALL_SECONDS = 1.5  # The computer stands in for somebody who has been silent for this long.
DESERTED_SECONDS = 45  # A match that everybody has dropped from waits this long.
SOON_MS = 150
GOLDEN_RATIO = 0.618034  # Multiples of it spread evenly over a step, however many rooms there are.


class RefereedMatch:
    def __init__(
        self,
        spec: GameSpec,
        options: Options,
        players: Sequence[AdmittedPerson],
        slot: int,
        now: float,
    ) -> None:
        """Start a match. `slot` sets the moment at which it steps."""
        self.players = players
        self._slot = slot
        # A win over a guest or a bot is too easily arranged to count in the table of wins.
        self.is_rated = sum(member.person.player is not None for member in players) > 1
        self.simulation = simulation = Simulation(spec, options, fresh_seed())
        assert isinstance(simulation.game, Match)
        self.game = simulation.game
        self._driver = Driver(simulation, [Seat() for _member in players])
        self._timeline = self._driver.timeline
        self._driver.act("start")
        self._token = secrets.token_hex(10)
        self._began = now  # Game time 0 was at this real time.
        self._attended_at = now
        self._prepared_heat = 0
        self._told: tuple[int | None, int] | None = None
        self._has_rewound = False
        self.stand_ins: list[int] = []
        self._prepare_heat()

    @property
    def deadline(self) -> float:
        return self._began + (self._timeline.wake_at or 0) / 1000

    @property
    def seated(self) -> list[AdmittedPerson]:
        """The people whose seats are still theirs."""
        given_up = self._driver.given_up
        return [each for seat, each in enumerate(self.players) if seat not in given_up]

    def token_of(self, member: AdmittedPerson) -> str:
        """The name under which both the referee and a terminal store somebody's result."""
        return f"{self._token}{self.players.index(member)}"

    def sender_for(self, connection: Connection, member: AdmittedPerson | None) -> RoundSender:
        """Start sending the match to a member, or else to a watcher from outside the room."""
        if member is None:
            return RoundSender(connection, self._timeline, boards=self.game.seats)
        if member not in self.seated:
            return RoundSender(connection, self._timeline)
        seat = self.players.index(member)
        return RoundSender(
            connection, self._timeline, seat, (seat,), self.token_of(member), self.is_rated
        )

    def advance(self, now: float, has_actions: bool) -> None:
        """Bring the match to the present, if something is due or an action is about to come."""
        timeline = self._timeline
        wanted = max(timeline.now, int(1000 * (now - self._began) + 0.001))
        if now >= self.deadline or has_actions:
            for seat, member in zip(self._driver.seats, self.players, strict=False):
                seat.reach = member.reach
            self._driver.elapse(wanted - timeline.now)
            self._began += (wanted - timeline.now) / 1000  # After a hitch, it does not hurry.
            self._prepare_heat()

    def act(self, member: AdmittedPerson, act: Act) -> None:
        if member in self.seated and is_players_action(act.action):
            at = None
            if act.at is not None:
                at = max(act.at, self._timeline.now - member.reach)
            self._has_rewound |= self._driver.act(act.action, self.players.index(member), at)

    def fill_empty_seats(self, now: float) -> None:
        """Have the computer play for those who are not playing, and give their seats back."""
        for seat, member in enumerate(self.players):
            is_silent = now > member.caller.heard_at + STALL_SECONDS or not member.is_present
            is_empty = is_silent or member.is_away or seat in self._driver.given_up
            if is_empty and seat not in self.stand_ins:
                self._driver.stand_in(seat)
                self.stand_ins = sorted([*self.stand_ins, seat])
            elif not is_empty and seat in self.stand_ins:
                self._driver.give_back(seat)
                self.stand_ins = [each for each in self.stand_ins if each != seat]
        if any(member.is_present for member in self.seated):
            self._attended_at = now
        elif now > self._attended_at + DESERTED_SECONDS:
            self._driver.adjourn()

    def take_news(self) -> bool:
        """Whether terminals should be told of the match now.

        Each message costs every terminal a frame, so a turn waits for the step that shows it.
        """
        timeline = self._timeline
        due = self._timeline.wake_at
        state = due, len(timeline.feed)
        is_step = not self._told or self._told[0] != due
        is_far_from_a_step = due is None or due - timeline.now > SOON_MS
        if is_news := is_step or self._has_rewound or (state != self._told and is_far_from_a_step):
            self._told = state
            self._has_rewound = False
        return is_news

    def _prepare_heat(self) -> None:
        """Once for each heat: move it apart from other matches, and deal its secret."""
        game = self.game
        if game.phase != "countdown" or self._prepared_heat == game.heat:
            return
        self._prepared_heat = game.heat
        self._began += self._delay_for_own_moment()
        if isinstance(game, SecretMatch):
            self._driver.deal(game.new_secret(Rng(secrets.randbits(128))))

    def _delay_for_own_moment(self) -> float:
        """How many seconds to put the heat off, so that no other room steps at the same moment."""
        step = self.game.step_ms / 1000
        own_moment = self._slot * GOLDEN_RATIO * step
        heat_starts_at = self._began + self.game.began / 1000
        return (own_moment - heat_starts_at) % step
