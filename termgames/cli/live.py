"""`termgames match` and `termgames watch`."""

from argparse import Namespace

from termgames.cli.full_screen import show
from termgames.live.lobby import room_code
from termgames.player import presence
from termgames.player.session import Session
from termgames.terminal import NoTerminal
from termgames.text import printable
from termgames.ui.screens.together.match import MatchScreen
from termgames.ui.screens.together.watch import WatchScreen, is_in


def run(arguments: Namespace, session: Session) -> int:
    presence.require_posix()
    if arguments.command == "match":
        spec, code = (
            session.games[arguments.game],
            room_code(arguments.room) if "room" in arguments else "",
        )
        return show(session, lambda: MatchScreen(session, spec, code), over_menu=True)
    try:
        return show(session, lambda: WatchScreen(session, arguments.name))
    except NoTerminal:  # Then the list is all that can be shown.
        for advert in presence.watchable(session):
            if not arguments.name or is_in(arguments.name, advert):
                print(printable(presence.describe(session, advert)))
        return 0
