"""A program in a seat of a live room. Time does not stand still for it there."""

import select
import threading
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial

from termgames.engine.adapter import State
from termgames.engine.bot import Bot
from termgames.engine.match import Match
from termgames.engine.simulation import RESIGN
from termgames.engine.spec import GameSpec
from termgames.errors import Failure
from termgames.i18n import _
from termgames.rooms.client.lobby import Lobby
from termgames.rooms.client.presence import require_posix
from termgames.rooms.client.round import ClientRound
from termgames.rooms.shared.messages import Act, Ready
from termgames.session import Session
from termgames.session.person import Person, random_key


class RoomBot:
    """A thread keeps up with the room, so that the program may think without falling silent."""

    def __init__(self, session: Session, spec: GameSpec, code: str) -> None:
        require_posix()
        person = Person(_("Bot"), random_key())  # A bot is nobody, so no history gets its results.
        lobby = Lobby(session.library.home, session.games, lambda _scope: person)
        self._client = lobby.find_or_open(spec.name, code)
        self._spec = spec
        self._news = threading.Condition()
        self._played: ClientRound | None = None
        self._wants_a_match = False
        self._is_leaving = False

    def matches(self, count: int, ask: Callable[[State], str]) -> Iterator[State]:
        """Play that many matches, and yield the result of each."""
        listener = threading.Thread(target=self._listen)
        listener.start()
        with closing(self._client.connection):
            try:
                for _match in range(count):
                    yield self._play(self._next_match(), ask)
            finally:
                self._is_leaving = True
                listener.join()
                self._client.send(Act(RESIGN))

    def _listen(self) -> None:
        client = self._client
        while client.sockets and not self._is_leaving:
            select.select(client.sockets, [], [], 0.1)
            with self._news:
                client.catch_up()
                room = client.room
                has_company = room and len(room.people) > 1 and room.game == self._spec.name
                wanted = "ready" if has_company and self._wants_a_match else "here"
                if room and {room.people[room.you].status, wanted} == {"here", "ready"}:
                    client.send(Ready(wanted == "ready"))
                self._news.notify()

    def _wait_for(self, condition: Callable[[], object]) -> None:
        self._news.wait_for(lambda: condition() or not self._client.sockets)
        if not condition():
            if self._client.refusal:
                raise Failure(_(self._client.refusal))
            raise Failure(_("the room is closed: its referee has gone"))

    def _next_match(self) -> ClientRound:
        def new_round() -> ClientRound | None:
            round = self._client.round
            if round and round is not self._played and round.seat is not None:
                return round
            return None

        with self._news:
            self._wants_a_match = True
            self._wait_for(new_round)
            self._wants_a_match = False
            self._played = new_round()
            assert self._played
            return self._played

    def _play(self, round: ClientRound, ask: Callable[[State], str]) -> State:
        seat = round.seat or 0

        def ask_while_listening(state: State) -> str:
            self._news.release()
            try:
                return ask(state)
            finally:
                self._news.acquire()

        def move() -> object:
            """What tells the seat's present move from its others; None if it cannot move."""
            game = round.shown.game
            assert isinstance(game, Match)
            return game.move_id if game.can_move(seat) else None

        def is_due(last_asked: object) -> bool:
            return round.final.over or move() not in (None, last_asked)

        with self._news:
            bot = Bot(ask_while_listening)
            round.seat_with(seat, bot)
            self._wait_for(partial(is_due, None))
            while not round.final.over:
                asked = move()
                round.take_turn()
                # A game that waits for the move asks again at once, if that was refused.
                is_waiting = bot.refused and not round.shown.game.can_rewind
                self._wait_for(partial(is_due, None if is_waiting else asked))
            return bot.result()
