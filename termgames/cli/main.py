"""The program's entry point, and its last line of defence."""

import os
import sys
from collections.abc import Sequence

from termgames.cli import streams
from termgames.cli.full_screen import show
from termgames.errors import Failure
from termgames.events import Stop
from termgames.files import data_folder
from termgames.games import GAMES
from termgames.screens.menu import MenuScreen
from termgames.session import Session, Visit
from termgames.spec import GameSpec


def main(argv: Sequence[str] | None = None, games: Sequence[GameSpec] = GAMES) -> int:
    streams.prepare()
    return serve(sys.argv[1:] if argv is None else argv, games)


def serve(argv: Sequence[str], games: Sequence[GameSpec], visit: Visit | None = None) -> int:
    """Run one command for one player."""
    home = data_folder()
    try:
        session = Session(games, home, visit)
        try:
            status = _run(argv, session)
        finally:
            session.database.close()
        streams.say_goodbye(session)
    except Failure as error:
        streams.complain(str(error))
        return error.status
    except KeyboardInterrupt:
        return Stop.INTERRUPT.value
    except BrokenPipeError:  # the reader has seen enough, as with `| head`
        streams.silence()
        return 1
    except Exception:
        from termgames.cli import crash

        streams.complain(crash.report(home, name_the_log=visit is None))
        return 1
    return status


def _run(argv: Sequence[str], session: Session) -> int:
    if os.environ.get("NO_COLOR"):
        session.overrides["color"] = False
    session.apply_language()
    if not argv:  # the menu need not wait for the parser to be built
        return show(session, lambda: MenuScreen(session))
    from termgames.cli import commands

    return commands.run(argv, session)
