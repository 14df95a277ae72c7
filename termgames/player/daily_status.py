"""How far a player is with a day's rounds, in a few characters."""

from collections.abc import Container

from termgames.engine.spec import GameSpec
from termgames.i18n import _
from termgames.player.session import Session
from termgames.store.listings import Listing


def points(spec: GameSpec, listing: Listing, day: str) -> str:
    return spec.mode_of(spec.twist(day).choices).score_in_words(listing.score)


def status(session: Session, spec: GameSpec, day: str) -> str:
    if result := session.dailies.results(day, day).get((spec.name, day)):
        return points(spec, result, day)
    return _("under way") if session.dailies.under_way(spec.name, day) else _("not played")


def marks(session: Session, results: Container[tuple[str, str]], day: str) -> str:
    """A mark for each game, filled if its daily round is done."""
    return "".join("●" if (game, day) in results else "·" for game in session.games)
