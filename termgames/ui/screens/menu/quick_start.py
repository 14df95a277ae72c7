"""Starting a round with the options that the player last chose."""

from termgames.engine.options import Values
from termgames.engine.spec import GameSpec
from termgames.errors import BadInput
from termgames.player.progress import with_next_level
from termgames.player.round import Round
from termgames.player.session import Session
from termgames.store.settings import LAST_GAME
from termgames.ui.screen import Screen
from termgames.ui.screens import routes


def current_choices(session: Session, spec: GameSpec) -> Values:
    return with_next_level(session, spec, session.choices(spec), in_any_mode=True)


def play_at_once(spec: GameSpec, session: Session) -> Screen:
    """A round with the remembered options, or else the screen that says what is wrong with them."""
    session.settings.set(LAST_GAME, spec.name)
    try:
        options = spec.prepare(current_choices(session, spec), session.library)
    except BadInput:
        return routes.options(session, spec)
    return routes.play(Round.new(session, spec, options, None))
