"""The one authority of a match: it seats people, keeps the clock, and stamps their actions."""

import select
import time

from termgames.engine.record import MAX_MS, is_action
from termgames.engine.rng import fresh_seed
from termgames.engine.simulation import RESIGN, Simulation
from termgames.engine.spec import GameSpec
from termgames.files import Library
from termgames.live.cards import Card, may_watch
from termgames.live.host import Host, Visitor
from termgames.live.person import Person
from termgames.live.results import store_match
from termgames.live.wire import Message

EMPTY_ROOM_SECONDS = 15  # before anybody has come
STALL_SECONDS = 1.5
DESERTED_SECONDS = 45  # for somebody to come back
BEAT_SECONDS = 0.4
SOON_MS = 150


class Seat:
    def __init__(self, person: Person, visitor: Visitor) -> None:
        self.person, self.visitor = person, visitor
        self.is_away = self.has_left = False

    @property
    def is_taken(self) -> bool:
        """By its person, and not by the computer."""
        is_silent = time.monotonic() - self.visitor.heard_at > STALL_SECONDS
        return self.visitor.wire.is_open and not (is_silent or self.is_away)


class Referee:
    def __init__(self, host: Host, spec: GameSpec, card: Card, home: str, expected: int) -> None:
        assert spec.versus and spec.versus.seats
        self._host, self._card, self._home = host, card, home
        self._spec, self._mode, self._limits = spec, spec.versus, spec.versus.seats
        self._full_at = expected or self._limits.most
        self._seats: list[Seat] = []
        self._simulation: Simulation | None = None
        self._away: list[int] = []

    def run(self) -> None:
        if self._wait_for_people():
            simulation = self._start()
            self._play(simulation)
            present = [seat.visitor.wire.is_open for seat in self._seats]
            store_match(self._home, simulation, [seat.person for seat in self._seats], present)
            self._host.publish(simulation)  # only now: who sees the end finds it in their history

    def _wait_for_people(self) -> bool:
        give_up = time.monotonic() + EMPTY_ROOM_SECONDS
        while len(self._seats) < self._full_at:
            before = list(self._seats)
            for visitor, message in self._listen(None if before else give_up - time.monotonic()):
                if visitor.is_admitted and message.get("start"):
                    self._full_at = 1
                elif not visitor.is_admitted:
                    self._greet(visitor, message)
            self._seats = [seat for seat in self._seats if seat.visitor.wire.is_open]
            if not self._seats and (before or time.monotonic() >= give_up):
                return False
            if self._seats != before:
                self._show_card("waiting")
                for seat in self._seats:
                    seat.visitor.wire.send(room=self._card.names)
        return True

    def _start(self) -> Simulation:
        for number, seat in enumerate(self._seats):
            seat.visitor.seat, seat.visitor.heard_at = number, time.monotonic()
        names = [seat.person.name for seat in self._seats]
        choices = {
            **self._spec.choice_of(self._mode),
            "rivals": max(1, len(names) - 1),
            "names": names,
        }
        options = self._spec.prepare(choices, Library(self._home))
        self._simulation = simulation = Simulation(self._spec, options, fresh_seed())
        simulation.seat_rivals(len(names))
        simulation.act("start")
        self._show_card("playing")
        return simulation

    def _play(self, simulation: Simulation) -> None:
        began = beat_at = attended_at = time.monotonic()
        told = None
        while (due := simulation.wake_at) is not None:
            # Each message costs every terminal a frame, so a turn waits for the step that shows it.
            is_news = told != (due, len(simulation.log)) and due - simulation.now > SOON_MS
            if is_news or (told and told[0] != due) or time.monotonic() >= beat_at:
                self._host.publish(simulation, beat=True)
                told, beat_at = (due, len(simulation.log)), time.monotonic() + BEAT_SECONDS
            heard = self._listen(min(began + due / 1000, beat_at) - time.monotonic())
            now = time.monotonic()
            wanted = int(1000 * (now - began))
            if wanted >= due or any("act" in message for _visitor, message in heard):
                simulation.elapse(wanted - simulation.now)
                began += (wanted - simulation.now) / 1000  # after a hitch, it does not hurry
            for visitor, message in heard:
                self._obey(visitor, message, simulation)
            self._fill_empty_seats(simulation)
            if any(seat.visitor.wire.is_open for seat in self._seats):
                attended_at = now
            elif now > attended_at + DESERTED_SECONDS or all(seat.has_left for seat in self._seats):
                simulation.advance(MAX_MS)

    def _listen(self, seconds: float | None) -> list[tuple[Visitor, Message]]:
        timeout = None if seconds is None else max(0, seconds)
        return self._host.listen(select.select(self._host.sockets, [], [], timeout)[0])

    def _greet(self, visitor: Visitor, message: Message) -> None:
        """Admit a newcomer, or show them out."""
        person, card = Person.from_json(message.get("join")), self._card
        if not self._simulation:
            if person and len(self._seats) < self._limits.most:
                self._seats.append(Seat(person, visitor))
                visitor.is_admitted = True
        elif person:
            self._give_back_a_seat(person, visitor)
        else:
            visitor.is_admitted = may_watch(card, message.get("watch"))
        if not visitor.is_admitted:
            visitor.wire.close()

    def _give_back_a_seat(self, person: Person, visitor: Visitor) -> None:
        for number, seat in enumerate(self._seats):
            if seat.person.identity == person.identity and not seat.is_taken:
                seat.visitor.wire.close()
                self._seats[number] = Seat(seat.person, visitor)
                visitor.seat, visitor.is_admitted = number, True
                visitor.wire.send(away=self._away)
                return

    def _obey(self, visitor: Visitor, message: Message, simulation: Simulation) -> None:
        if not visitor.is_admitted:
            self._greet(visitor, message)
        elif visitor.seat is not None:
            seat, action = self._seats[visitor.seat], message.get("act")
            seat.is_away = bool(message.get("away", seat.is_away and action is None))
            seat.has_left = seat.has_left or bool(message.get("leave"))
            if is_action(action) and action != RESIGN:
                simulation.act(action, visitor.seat)

    def _fill_empty_seats(self, simulation: Simulation) -> None:
        away = [number for number, seat in enumerate(self._seats) if not seat.is_taken]
        if away == self._away:
            return
        for number in set(self._away) - set(away):
            del simulation.rivals[number]
        for number in set(away) - set(self._away):
            simulation.seat_rival(number)
        self._away = away
        for visitor in self._host.visitors:
            visitor.wire.send(away=away)

    def _show_card(self, state: str) -> None:
        people = [seat.person for seat in self._seats]
        self._card = self._card._replace(
            names=[person.name for person in people],
            people=[person.identity for person in people],
            state=state,
            watchable=all(person.watchable for person in people),
            secretive=not self._limits.share_keyboard,
        )
        self._host.door.show(self._card)
