"""Who is playing on this data folder, and letting others watch a round that is played here."""

from __future__ import annotations

import time
from collections.abc import Iterable
from typing import TYPE_CHECKING

from termgames.errors import Failure
from termgames.i18n import _
from termgames.rooms.shared import adverts
from termgames.rooms.shared.adverts import Advert
from termgames.session import Session

if TYPE_CHECKING:
    pass


# The setting holds the invite and the start of a match on another computer.
SEAT_AFAR = "seat afar"
SEAT_AFAR_SECONDS = 900


def live_adverts(session: Session) -> list[Advert]:
    found = adverts.read_all(session.library.home)
    return [advert for advert in found if advert.game in session.games]


def held_seat(session: Session, found: Iterable[Advert]) -> Advert | str | None:
    """Where a match holds this player's seat: in a room here, or in the one with that invite."""
    if matches := [advert for advert in found if advert.seated]:
        identity = session.person().identity
        if own := next((advert for advert in matches if identity in advert.seated), None):
            return own
    if not (invite := seat_afar(session)):
        return None
    from termgames.rooms.shared.invite import is_open  # Few players have a seat elsewhere.

    return invite if is_open(invite) else None


def seat_afar(session: Session) -> str:
    """The invite of a room on another computer that may still hold the player's seat."""
    match session.settings.get(SEAT_AFAR):
        case [str(invite), float(began)] if 0 <= time.time() - began < SEAT_AFAR_SECONDS:
            return invite
    return ""


def watchable(session: Session) -> list[Advert]:
    """The rounds that this player may watch, those with the most people first."""
    found = live_adverts(session)
    needs_identity = any(advert.has_hidden_boards for advert in found) and not session.is_guest
    identity = session.person().identity if needs_identity else None
    allowed = (advert for advert in found if adverts.may_watch(advert, identity))
    return sorted(allowed, key=lambda advert: (advert.state == "solo", -len(advert.names)))


def activity(found: Iterable[Advert]) -> str:
    """How many people wait, or else how many play, in words."""
    found = list(found)
    waiting = sum(len(each.names) for each in found if each.state == "waiting" and not each.code)
    playing = sum(len(advert.names) for advert in found if advert.state != "waiting")
    if waiting:
        return _("{count} waiting", count=waiting)
    return _("{count} playing", count=playing) if playing else ""


def describe(session: Session, advert: Advert) -> str:
    return f"{_(session.games[advert.game].title)}: {', '.join(advert.names)}"


def require_posix() -> None:
    if not adverts.IS_POSSIBLE:
        raise Failure(_("on Windows, a room needs --listen, and there is no watching from outside"))
