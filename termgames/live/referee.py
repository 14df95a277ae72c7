"""The one authority of a match: it seats people, keeps the clock, and stamps their actions."""

import select
import time

from termgames.engine.match import Match
from termgames.engine.record import MAX_MS, is_action
from termgames.engine.rng import fresh_seed
from termgames.engine.simulation import RESIGN, Simulation
from termgames.engine.spec import GameSpec
from termgames.engine.timeline import Timeline, reach_for
from termgames.engine.work import Scheduler
from termgames.files import Library
from termgames.live.adverts import Advert, may_watch
from termgames.live.connection import Message
from termgames.live.person import Person
from termgames.live.results import store_match
from termgames.live.server import Client, Server

EMPTY_ROOM_SECONDS = 15  # A new room waits this long for its first person.
STALL_SECONDS = 1.5
DESERTED_SECONDS = 45  # A match that everybody has dropped from waits this long.
HEARTBEAT_SECONDS = 0.4
SOON_MS = 150


class Seat:
    def __init__(self, person: Person, client: Client) -> None:
        self.person, self.client = person, client
        self.is_away = self.has_left = False
        self.round_trip = self.reach = 0

    def note_link(self, message: Message) -> None:
        match message:
            case {"link": [int(typical), int(slowest)]}:
                self.round_trip, self.reach = max(0, min(9999, typical)), reach_for(slowest)

    @property
    def is_played_by_person(self) -> bool:
        is_silent = time.monotonic() - self.client.heard_at > STALL_SECONDS
        return self.client.connection.is_open and not (is_silent or self.is_away)


class Referee:
    def __init__(
        self, server: Server, spec: GameSpec, advert: Advert, home: str, expected: int
    ) -> None:
        assert spec.versus and spec.versus.seats
        self._server, self._advert, self._home = server, advert, home
        self._spec, self._mode, self._limits = spec, spec.versus, spec.versus.seats
        self._full_at = expected or self._limits.most
        self._seats: list[Seat] = []
        self._simulation: Simulation | None = None
        self._away: list[int] = []
        self._scheduler = Scheduler()
        self._has_rewound = False

    def run(self) -> None:
        if self._wait_for_people():
            timeline = self._start()
            simulation = timeline.final
            with self._scheduler.running():
                self._play(timeline)
            present = [seat.client.connection.is_open for seat in self._seats]
            store_match(self._home, simulation, [seat.person for seat in self._seats], present)
            self._server.publish(timeline)  # It is stored by now, so is in their history.

    def _wait_for_people(self) -> bool:
        give_up = time.monotonic() + EMPTY_ROOM_SECONDS
        while len(self._seats) < self._full_at:
            before, links = list(self._seats), [seat.round_trip for seat in self._seats]
            for client, message in self._listen(None if before else give_up - time.monotonic()):
                if client.is_admitted and message.get("start"):
                    self._full_at = 1
                elif not client.is_admitted:
                    self._admit(client, message)
                for seat in self._seats:
                    if seat.client is client:
                        seat.note_link(message)
            self._seats = [seat for seat in self._seats if seat.client.connection.is_open]
            if not self._seats and (before or time.monotonic() >= give_up):
                return False
            round_trips = [seat.round_trip for seat in self._seats]
            if self._seats != before or round_trips != links:
                self._advertise("waiting")
                for seat in self._seats:
                    seat.client.connection.send(room=self._advert.names, round_trips=round_trips)
        return True

    def _start(self) -> Timeline:
        for number, seat in enumerate(self._seats):
            seat.client.seat, seat.client.heard_at = number, time.monotonic()
        names = [seat.person.name for seat in self._seats]
        choices = {
            **self._spec.choice_of(self._mode),
            "rivals": max(1, len(names) - 1),
            "names": names,
        }
        options = self._spec.prepare(choices, Library(self._home))
        self._simulation = simulation = Simulation(self._spec, options, fresh_seed())
        simulation.seat_rivals(len(names))
        timeline = Timeline(simulation)
        timeline.act("start")
        self._advertise("playing")
        return timeline

    def _play(self, timeline: Timeline) -> None:
        began = heartbeat_at = attended_at = time.monotonic()
        told, aligned_heat, match = None, 0, timeline.final.game
        assert isinstance(match, Match)
        while (due := timeline.wake_at) is not None:
            if match.phase == "countdown" and aligned_heat != match.heat:
                began += self._delay_to_own_moment(began + match.began / 1000, match.step_ms / 1000)
                aligned_heat = match.heat
            # Each message costs every terminal a frame, so a turn waits for the step that shows it.
            is_news = told != (due, len(timeline.feed)) and due - timeline.now > SOON_MS
            is_step = told and told[0] != due
            if is_news or is_step or self._has_rewound or time.monotonic() >= heartbeat_at:
                self._server.publish(timeline, heartbeat=True)
                told, self._has_rewound = (due, len(timeline.feed)), False
                heartbeat_at = time.monotonic() + HEARTBEAT_SECONDS
            heard = self._listen(min(began + due / 1000, heartbeat_at) - time.monotonic())
            now = time.monotonic()
            wanted = max(timeline.now, int(1000 * (now - began)))
            if wanted >= due or any("act" in message for _client, message in heard):
                present = (seat.reach for seat in self._seats if seat.is_played_by_person)
                timeline.reach = max(present, default=0)
                timeline.elapse(wanted - timeline.now)
                began += (wanted - timeline.now) / 1000  # After a hitch, it does not hurry.
            for client, message in heard:
                self._handle(client, message, timeline)
            self._fill_empty_seats(timeline)
            if any(seat.client.connection.is_open for seat in self._seats):
                attended_at = now
            elif now > attended_at + DESERTED_SECONDS or all(seat.has_left for seat in self._seats):
                timeline.settle()
                timeline.final.advance(MAX_MS)

    def _delay_to_own_moment(self, start: float, step: float) -> float:
        """How long to put off a heat, so that it does not step together with other matches.

        Multiples of the golden ratio spread evenly over a step, however many there are.
        """
        return (self._advert.slot * 0.618034 * step - start) % step

    def _listen(self, seconds: float | None) -> list[tuple[Client, Message]]:
        if self._scheduler.background:
            self._scheduler.run_slice()
            seconds = 0
        timeout = None if seconds is None else max(0, seconds)
        return self._server.listen(select.select(self._server.sockets, [], [], timeout)[0])

    def _admit(self, client: Client, message: Message) -> None:
        """Admit a new client, or disconnect it."""
        person, advert = Person.from_json(message.get("join")), self._advert
        if not self._simulation:
            if person and len(self._seats) < self._limits.most:
                self._seats.append(Seat(person, client))
                client.is_admitted = True
        elif person:
            self._give_back_a_seat(person, client)
        else:
            client.is_admitted = may_watch(advert, message.get("watch"))
        if not client.is_admitted:
            client.connection.close()

    def _give_back_a_seat(self, person: Person, client: Client) -> None:
        for number, seat in enumerate(self._seats):
            if seat.person.identity == person.identity and not seat.is_played_by_person:
                seat.client.connection.close()
                self._seats[number] = Seat(seat.person, client)
                client.seat, client.is_admitted = number, True
                client.connection.send(away=self._away)
                return

    def _handle(self, client: Client, message: Message, timeline: Timeline) -> None:
        if not client.is_admitted:
            self._admit(client, message)
        elif client.seat is not None:
            seat, action = self._seats[client.seat], message.get("act")
            seat.is_away = bool(message.get("away", seat.is_away and action is None))
            seat.has_left = seat.has_left or bool(message.get("leave"))
            seat.note_link(message)
            if is_action(action) and action != RESIGN:
                at = message.get("at")
                seen_at = max(at, timeline.now - seat.reach) if isinstance(at, int) else None
                self._has_rewound |= timeline.act(action, client.seat, seen_at)

    def _fill_empty_seats(self, timeline: Timeline) -> None:
        away = [number for number, seat in enumerate(self._seats) if not seat.is_played_by_person]
        if away == self._away:
            return
        for number in set(self._away) - set(away):
            del timeline.rivals[number]
        for number in set(away) - set(self._away):
            timeline.shown.seat_rival(number)
        self._away = away
        for client in self._server.clients:
            client.connection.send(away=away)

    def _advertise(self, state: str) -> None:
        people = [seat.person for seat in self._seats]
        self._advert = self._advert._replace(
            names=[person.name for person in people],
            people=[person.identity for person in people],
            state=state,
            watchable=all(person.watchable for person in people),
            has_hidden_boards=not self._limits.share_keyboard,
        )
        self._server.listener.advertise(self._advert)
