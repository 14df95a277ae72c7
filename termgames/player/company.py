"""Who else is here, and joining or watching them."""

from collections.abc import Iterable

from termgames.errors import Failure
from termgames.i18n import _
from termgames.live import cards
from termgames.live.cards import Card
from termgames.player.session import Session


def live_cards(session: Session) -> list[Card]:
    return [card for card in cards.read_all(session.library.home) if card.game in session.games]


def watchable(session: Session) -> list[Card]:
    """The best to watch first: the more people, the better."""
    allowed = (card for card in live_cards(session) if cards.may_watch(card, session.identity))
    return sorted(allowed, key=lambda card: (card.state == "solo", -len(card.names)))


def bustle(found: Iterable[Card]) -> str:
    """Somebody who waits matters most."""
    found = list(found)
    waiting = sum(len(card.names) for card in found if card.state == "waiting" and not card.code)
    playing = sum(len(card.names) for card in found if card.state != "waiting")
    if waiting:
        return _("{count} waiting", count=waiting)
    return _("{count} playing", count=playing) if playing else ""


def describe(session: Session, card: Card) -> str:
    return f"{_(session.games[card.game].title)}: {', '.join(card.names)}"


def require_posix() -> None:
    if not cards.IS_POSSIBLE:
        raise Failure(_("playing across terminals needs Linux or macOS"))
