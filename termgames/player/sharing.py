"""A daily result, in words to pass on."""

from termgames.engine.spec import GameSpec
from termgames.i18n import _, date, ngettext
from termgames.player.round import load
from termgames.player.session import Session


def share_text(session: Session, spec: GameSpec, day: str) -> str:
    """It tells of the first try, however many came after it."""
    first = session.dailies.first_try(spec.name, day)
    if first is None or first.outcome is None:
        return ""
    simulation = load(session, first).to_end()
    parts = (
        f"termgames {_(spec.title)} {date(day)}: "
        + ngettext("{count} point", "{count} points", first.score),
        _("streak {days}", days=session.dailies.streak(spec.name, day)),
        _("assisted") * bool(first.assisted),
        spec.kit().new_view(simulation.game, simulation.options).summary(),
    )
    return ", ".join(filter(None, parts))
