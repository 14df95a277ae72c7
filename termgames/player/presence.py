"""Who else is playing on this data folder."""

from collections.abc import Iterable

from termgames.errors import Failure
from termgames.i18n import _
from termgames.live import adverts
from termgames.live.adverts import Advert
from termgames.player.session import Session


def live_adverts(session: Session) -> list[Advert]:
    return [
        advert for advert in adverts.read_all(session.library.home) if advert.game in session.games
    ]


def watchable(session: Session) -> list[Advert]:
    """The rounds that this player may watch, those with the most people first."""
    allowed = (
        advert for advert in live_adverts(session) if adverts.may_watch(advert, session.identity)
    )
    return sorted(allowed, key=lambda advert: (advert.state == "solo", -len(advert.names)))


def activity(found: Iterable[Advert]) -> str:
    """How many people wait, or else how many play, in words."""
    found = list(found)
    waiting = sum(
        len(advert.names) for advert in found if advert.state == "waiting" and not advert.code
    )
    playing = sum(len(advert.names) for advert in found if advert.state != "waiting")
    if waiting:
        return _("{count} waiting", count=waiting)
    return _("{count} playing", count=playing) if playing else ""


def describe(session: Session, advert: Advert) -> str:
    return f"{_(session.games[advert.game].title)}: {', '.join(advert.names)}"


def require_posix() -> None:
    if not adverts.IS_POSSIBLE:
        raise Failure(_("playing across terminals needs Linux or macOS"))
