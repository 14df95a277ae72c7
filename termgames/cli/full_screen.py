"""Running the app on the real terminal."""

from collections.abc import Callable

from termgames.app import App
from termgames.cli import streams
from termgames.later import later
from termgames.screen import Screen
from termgames.session import Session
from termgames.store.settings import ASCII
from termgames.terminal import open_terminal, require_terminal


def show(session: Session, first: Callable[[], Screen]) -> int:
    require_terminal()
    session.database.prepare()
    welcome = session.is_newcomer and not session.database.fault
    screen = (
        later("termgames.screens.welcome:WelcomeScreen")(session, first) if welcome else first()
    )
    with open_terminal() as terminal:
        if session.setting(ASCII) or not terminal.unicode:
            streams.use_ascii()
        app = App(terminal, session, screen)
        app.run()
    if app.then_run:
        app.then_run()
    return app.status
