"""A daily result, in words to pass on."""

from termgames.engine.spec import GameSpec
from termgames.i18n import _, date
from termgames.player.daily_status import points
from termgames.player.session import Session
from termgames.player.stored import load
from termgames.store.settings import ASCII
from termgames.terminal import user

_SQUARES = str.maketrans("+~-", "🟩🟨⬛")


def share_text(session: Session, spec: GameSpec, day: str, with_grid: bool = False) -> str:
    """The text to share about a daily round. It tells of the first try, however many followed."""
    first = session.dailies.first_try(spec.name, day)
    if first is None or first.outcome is None:
        return ""
    simulation = load(session, first).to_end()
    skill = session.rounds.skill_of(first)
    view = simulation.mode.code.view(simulation.game, simulation.options)
    parts = (
        view.grid_caption() if with_grid else view.summary(),
        "" if skill is None else _("skill {percent}%", percent=skill),
        points(spec, first, day),
        _("streak {days}", days=session.dailies.streak(spec.name, day)),
        _("assisted") if first.assisted else "",
    )
    title = f"termgames {_(spec.title)} {date(day)} ({_(spec.twist(day).text)})"
    if not with_grid:
        return f"{title}: {', '.join(filter(None, parts))}"
    squares = {} if session.setting(ASCII) or user.charset() == "ascii" else _SQUARES
    grid = (row.translate(squares) for row in view.grid())
    return "\n".join([title, ", ".join(filter(None, parts)), *grid])
