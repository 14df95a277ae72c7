"""Running the app on the real terminal."""

import os
from collections.abc import Callable
from contextlib import suppress

from termgames.cli import streams
from termgames.engine.levels import LevelOption
from termgames.player.session import Session
from termgames.store.settings import ASCII
from termgames.terminal import open_terminal, require_terminal
from termgames.ui.app import App
from termgames.ui.screen import Screen
from termgames.ui.screens import routes


def make_own_folders(session: Session) -> None:
    """Make the folders that the manual names for the player's own levels."""
    for spec in session.games.values():
        for option in spec.options:
            if isinstance(option, LevelOption):
                with suppress(OSError):
                    os.mkdir(option.own_folder(session.library))


def show(session: Session, first: Callable[[], Screen], over_menu: bool = False) -> int:
    require_terminal()
    session.database.prepare()
    make_own_folders(session)
    welcome = session.venue.is_newcomer() and not session.database.fault
    screen = routes.welcome(session, first) if welcome else first()
    with open_terminal() as terminal:
        if session.setting(ASCII) or terminal.charset == "ascii":
            streams.use_ascii()
        screens = [routes.menu(session), screen] if over_menu else [screen]
        app = App(terminal, session, *screens)
        app.run()
    if app.then_run:
        app.then_run()
    return app.status
