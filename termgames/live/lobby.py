"""Finding a seat: one's own again, one in a room that waits, or one in a new room."""

import os
import select
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import count

import termgames
from termgames.engine.spec import GameSpec
from termgames.errors import BadInput, Failure
from termgames.files import cause_of
from termgames.i18n import _
from termgames.live import adverts
from termgames.live.adverts import Advert
from termgames.live.follower import Follower
from termgames.live.person import Person
from termgames.live.server import Listener

TIMEOUT_SECONDS = 10


def join(
    home: str,
    games: Mapping[str, GameSpec],
    game: str,
    code: str,
    person: Person,
    expected: int = 0,
) -> Follower:
    """Take a seat. A new room starts by itself once it has the `expected` people, or is full."""
    try:
        with _one_at_a_time(home):
            for advert in _candidates(home, game, code, person):
                if follower := _try_to_join(home, advert, games, person):
                    return follower
            if follower := _try_to_join(
                home, _open_room(home, game, code, expected), games, person
            ):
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
    """Hold the lobby's lock, so that two who come together do not each open a room.

    A stopped process is not waited for.
    """
    os.makedirs(adverts.folder_in(home), 0o700, exist_ok=True)
    folder, give_up = (
        os.open(adverts.folder_in(home), os.O_RDONLY),
        time.monotonic() + TIMEOUT_SECONDS / 2,
    )
    try:
        while adverts.is_locked(folder) and time.monotonic() < give_up:
            time.sleep(0.02)
        yield
    finally:
        os.close(folder)


def _candidates(home: str, game: str, code: str, person: Person) -> list[Advert]:
    """The rounds to try to join: matches that hold this person's seat, then rooms that wait."""
    found = [advert for advert in adverts.read_all(home) if advert.game == game]
    own = [
        advert for advert in found if advert.state == "playing" and person.identity in advert.people
    ]
    waiting = [advert for advert in found if advert.state == "waiting" and advert.code == code]
    return [advert for advert in own if code in ("", advert.code)] + waiting


def _try_to_join(
    home: str, advert: Advert, games: Mapping[str, GameSpec], person: Person
) -> Follower | None:
    try:
        follower = Follower(home, advert, games)
    except (FileNotFoundError, ConnectionError, TimeoutError):
        return None
    follower.send(join=person)
    timeout = (
        TIMEOUT_SECONDS / 2 if advert.names else TIMEOUT_SECONDS
    )  # A new referee has still to start.
    while follower.sockets and select.select(follower.sockets, [], [], timeout)[0]:
        follower.catch_up()
        if follower.room or follower.simulation:
            return follower
    follower.connection.close()
    return None


def _open_room(home: str, game: str, code: str, expected: int) -> Advert:
    taken = {advert.slot for advert in adverts.read_all(home)}
    slot = next(number for number in count(1) if number not in taken)
    listener = Listener.open(home)
    advert = Advert(listener.id, game, [], [], time.time(), "waiting", code, slot=slot)
    inherited = listener.advert_file, listener.socket.fileno()
    listener.advertise(advert)
    try:
        subprocess.run(
            [sys.executable, "-m", "termgames.live", home, *map(str, (*inherited, expected))],
            stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
            cwd=os.path.dirname(termgames.__path__[0]), pass_fds=inherited, start_new_session=True,
        )  # fmt: skip
    finally:
        listener.release()
    return advert
