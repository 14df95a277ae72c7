"""A daily result, in words to pass on."""

from termgames.engine.spec import GameSpec
from termgames.i18n import _, date, ngettext
from termgames.player import daily
from termgames.player.round import load
from termgames.player.session import Session
from termgames.store.listings import Listing


def share_text(session: Session, spec: GameSpec, day: str) -> str:
    """It tells of the first try, however many came after it."""
    first = session.dailies.first_try(spec.name, day)
    if first is None or first.outcome is None:
        return ""
    simulation = load(session, first).to_end()
    skill = spec.kit().skill(simulation.game)
    parts = (
        spec.kit().new_view(simulation.game, simulation.options).summary(),
        "" if skill is None else _("skill {percent}%", percent=skill),
        points(spec, first, day),
        _("streak {days}", days=session.dailies.streak(spec.name, day)),
        _("assisted") * bool(first.assisted),
    )
    title = f"termgames {_(spec.title)} {date(day)} ({_(daily.twist(spec, day).text)})"
    return f"{title}: {', '.join(filter(None, parts))}"


def points(spec: GameSpec, listing: Listing, day: str) -> str:
    mode = spec.mode_of(daily.twist(spec, day).choices)
    if mode and mode.course:
        return ngettext("{count} star", "{count} stars", listing.score)
    return ngettext("{count} point", "{count} points", listing.score)
