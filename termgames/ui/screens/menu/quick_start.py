"""Starting a round with the options that the player last chose."""

from termgames.engine.spec import GameSpec
from termgames.engine.work import Work
from termgames.errors import BadInput
from termgames.player.progress import with_next_level
from termgames.player.round import new_round
from termgames.player.session import Session
from termgames.store.settings import LAST_GAME
from termgames.ui.screen import Navigation, Push, Screen, Wait
from termgames.ui.screens.play.playing import PlayScreen


def play_at_once(session: Session, spec: GameSpec) -> Navigation:
    """A round with the remembered options, or else the screen that says what is wrong with them."""

    def starting() -> Work[Screen]:
        choices = with_next_level(session, spec, session.choices(spec), in_any_mode=True)
        try:
            options = spec.load(choices, session.library)
            return PlayScreen((yield from new_round(session, spec, options)))
        except BadInput:
            from termgames.ui.screens.menu.options import OptionsScreen

            return OptionsScreen(session, spec)

    session.settings.set(LAST_GAME, spec.name)
    return Wait(starting(), Push)
