"""Running the app on the real terminal."""

from collections.abc import Callable

from termgames.cli import streams
from termgames.player.session import Session
from termgames.store.settings import ASCII
from termgames.terminal import open_terminal, require_terminal
from termgames.ui.app import App
from termgames.ui.screen import Screen
from termgames.ui.screens import routes


def show(session: Session, first: Callable[[], Screen], over_menu: bool = False) -> int:
    require_terminal()
    session.database.prepare()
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
