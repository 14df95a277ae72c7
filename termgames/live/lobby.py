"""Finding a seat: one's own again, one in a room that waits, or one in a new room."""

import os
import select
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import termgames
from termgames.engine.spec import GameSpec
from termgames.errors import BadInput, Failure
from termgames.files import cause_of
from termgames.i18n import _
from termgames.live import cards
from termgames.live.cards import Card
from termgames.live.follower import Follower
from termgames.live.host import Door
from termgames.live.person import Person

PATIENCE = 10  # seconds


def join(
    home: str,
    games: Mapping[str, GameSpec],
    game: str,
    code: str,
    person: Person,
    expected: int = 0,
) -> Follower:
    """A new room starts by itself once it has the `expected` people, or is full."""
    try:
        with _one_at_a_time(home):
            for card in _worth_a_knock(home, game, code, person):
                if follower := _knock(home, card, games, person):
                    return follower
            if follower := _knock(home, _open_room(home, game, code, expected), games, person):
                return follower
    except OSError as error:
        raise Failure(_("no room could be opened: {cause}", cause=cause_of(error))) from None
    raise Failure(_("no room could be opened: {cause}", cause=_("the referee does not answer")))


def room_code(text: str) -> str:
    code = text.strip().casefold()
    if not (code.replace("-", "").isalnum() and len(code) <= 16):
        raise BadInput(_("a room's code has 1 to 16 letters and digits"))
    return code


@contextmanager
def _one_at_a_time(home: str) -> Iterator[None]:
    """Or two who come together would each open a room. A stopped process is not waited for."""
    os.makedirs(cards.folder_in(home), 0o700, exist_ok=True)
    folder, give_up = os.open(cards.folder_in(home), os.O_RDONLY), time.monotonic() + PATIENCE / 2
    try:
        while cards.is_locked(folder) and time.monotonic() < give_up:
            time.sleep(0.02)
        yield
    finally:
        os.close(folder)


def _worth_a_knock(home: str, game: str, code: str, person: Person) -> list[Card]:
    """The matches that they have a seat in, and then the rooms that wait."""
    found = [card for card in cards.read_all(home) if card.game == game]
    own = [card for card in found if card.state == "playing" and person.identity in card.people]
    waiting = [card for card in found if card.state == "waiting" and card.code == code]
    return [card for card in own if code in ("", card.code)] + waiting


def _knock(home: str, card: Card, games: Mapping[str, GameSpec], person: Person) -> Follower | None:
    try:
        follower = Follower(home, card, games)
    except (FileNotFoundError, ConnectionError, TimeoutError):
        return None
    follower.send(join=person)
    patience = PATIENCE / 2 if card.names else PATIENCE  # a new referee has still to start
    while follower.sockets and select.select(follower.sockets, [], [], patience)[0]:
        follower.catch_up()
        if follower.room or follower.simulation:
            return follower
    follower.wire.close()
    return None


def _open_room(home: str, game: str, code: str, expected: int) -> Card:
    door = Door.open(home)
    card = Card(door.id, game, [], [], time.time(), "waiting", code)
    inherited = door.card_file, door.listener.fileno()
    door.show(card)
    try:
        subprocess.run(
            [sys.executable, "-m", "termgames.live", home, *map(str, (*inherited, expected))],
            stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
            cwd=os.path.dirname(termgames.__path__[0]), pass_fds=inherited, start_new_session=True,
        )  # fmt: skip
    finally:
        door.let_go()
    return card
