"""The program's entry point, and its last line of defence."""

import errno
import os
import sys
from collections.abc import Sequence
from contextlib import closing
from typing import TYPE_CHECKING

from termgames.cli import commands
from termgames.engine.spec import GameSpec
from termgames.errors import Failure, StoreFailure
from termgames.files import cause_of, data_folder
from termgames.games import GAMES
from termgames.i18n import _
from termgames.menu.features import AllFeatures
from termgames.session import Session
from termgames.session.venue import Venue
from termgames.terminal.events import Stop
from termgames.ui import streams

if TYPE_CHECKING:
    from termgames.play.round import Features

# The store and the readers of files name their own faults, so these come from the output.
_OUTPUT_FAULTS = errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EBADF


def main(
    argv: Sequence[str] | None = None, games: Sequence[GameSpec] = GAMES, venue: Venue | None = None
) -> int:
    """Run one command for one player."""
    streams.prepare()
    home = data_folder()
    venue = venue or Venue()
    if argv is None:
        argv = sys.argv[1:]
    if venue.owns_files and {"arcade", "--check"} <= set(argv):
        home = os.devnull  # Even opening a database may migrate it, and a check changes nothing.
    try:
        features: Features = AllFeatures()
        session = Session(games, home, venue, features)
        try:
            with closing(session):
                return commands.run(argv, session, admit=main)
        except StoreFailure:
            session.take_new_fault()  # The error tells of it, and once is enough.
            raise
        finally:
            streams.print_exit_messages(session)
    except Failure as error:
        streams.complain(str(error))
        return error.status
    except KeyboardInterrupt:
        return Stop.INTERRUPT.value
    except BrokenPipeError:  # The reader has seen enough, as with `| head`.
        streams.silence()
    except Exception as error:
        if isinstance(error, OSError) and error.errno in _OUTPUT_FAULTS:
            streams.complain(_("cannot write the output: {cause}", cause=cause_of(error)))
            streams.silence()
        else:
            from termgames import crash  # Loading traceback and tempfile is slow.

            streams.complain(crash.report(home, name_the_log=venue.owns_files))
    return 1
