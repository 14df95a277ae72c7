"""Running the app on the real terminal."""

import os
from collections.abc import Callable
from contextlib import suppress

from termgames.engine.levels import LevelOption
from termgames.engine.work import Work, with_progress
from termgames.session import Session
from termgames.store.settings import ASCII, PALETTE
from termgames.terminal import open_terminal, require_terminal
from termgames.ui import streams
from termgames.ui.app import App
from termgames.ui.screen import Screen


def level_folders(session: Session) -> list[str]:
    """The folders that the manual names for the player's own levels."""
    options = (option for spec in session.games.values() for option in spec.options)
    folders = (e.own_folder(session.library) for e in options if isinstance(e, LevelOption))
    return list(dict.fromkeys(folders))


def make_own_folders(session: Session) -> None:
    for folder in level_folders(session):
        with suppress(OSError):
            os.mkdir(folder)


def show(
    session: Session, first: Work[Screen], under: Callable[[Session], Screen] | None = None
) -> int:
    """Run the app from the screen that the work gives, and return the exit status.

    `under` makes a screen to lie beneath that one.
    """
    require_terminal()
    session.database.prepare()
    make_own_folders(session)
    if session.venue.is_newcomer() and not session.database.fault:
        from termgames.ui.dialogs import WelcomeScreen  # Only an arcade has it.

        screen: Screen = WelcomeScreen(session, first)
    else:
        screen = with_progress(first)
    with open_terminal(session.setting(PALETTE) == "256") as terminal:
        if session.setting(ASCII) or terminal.charset == "ascii":
            streams.use_ascii()
        screens = [under(session), screen] if under else [screen]
        app = App(terminal, session, *screens)
        app.run()
    if app.then_run:
        app.then_run()
    return app.status
