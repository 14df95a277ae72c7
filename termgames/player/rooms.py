"""Taking a seat in a match, or a place among the spectators."""

from termgames.engine.spec import GameSpec
from termgames.live import lobby
from termgames.live.adverts import Advert
from termgames.live.follower import Follower
from termgames.live.person import Person
from termgames.player.presence import require_posix
from termgames.player.session import Session
from termgames.store.settings import WATCHABLE


def join(session: Session, spec: GameSpec, code: str = "", expected: int = 0) -> Follower:
    require_posix()
    person = Person(
        session.player,
        session.name,
        session.identity,
        session.setting(WATCHABLE),
        session.venue.max_rounds,
    )
    return lobby.join(session.library.home, session.games, spec.name, code, person, expected)


def watch(session: Session, advert: Advert) -> Follower | None:
    """Start watching a live round. Returns None if it has ended meanwhile."""
    try:
        follower = Follower(session.library.home, advert, session.games)
    except OSError:
        return None
    follower.send(watch=session.identity)
    return follower
