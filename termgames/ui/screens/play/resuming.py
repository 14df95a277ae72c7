"""Going on with a stored round, once it has been played again up to where it was left."""

from termgames.engine.work import Task
from termgames.i18n import _
from termgames.player import stored
from termgames.player.session import Session
from termgames.player.stored import load
from termgames.store.listings import Listing
from termgames.ui.screen import Navigation, Replace, Screen
from termgames.ui.screens import routes


def resuming(session: Session, listing: Listing) -> Screen:
    playback = load(session, listing)

    def play() -> Navigation:
        return Replace(routes.play(stored.resume(session, listing, playback)))

    return routes.progress(session, _("Loading"), Task(playback.playing()), play)
