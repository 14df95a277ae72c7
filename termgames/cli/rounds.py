"""`termgames daily` and `termgames resume`."""

from argparse import Namespace
from functools import partial

from termgames.cli.full_screen import show
from termgames.errors import Failure
from termgames.i18n import _
from termgames.player import daily, stored
from termgames.player.line_mode import play_round_in_lines, require_line_round
from termgames.player.session import Session
from termgames.player.stored import load
from termgames.store.listings import Listing
from termgames.ui.screens import routes
from termgames.ui.screens.play.resuming import resuming


def daily_round(arguments: Namespace, session: Session) -> int:
    spec, in_lines = session.games[arguments.game], "plain" in arguments
    begin = partial(stored.daily_round, session, spec, daily.today())
    if not in_lines:
        return show(session, lambda: routes.play(begin()))
    require_line_round(spec, daily.twist(spec, daily.today()).choices)
    play_round_in_lines(session, begin)
    return 0


def resume(arguments: Namespace, session: Session) -> int:
    in_lines = "plain" in arguments

    def suits(listing: Listing) -> bool:
        spec = session.games.get(listing.game)
        return bool(spec and spec.mode_of(listing.table.settings).line_mode)

    latest = (
        list(filter(suits, session.rounds.unfinished()))
        if in_lines
        else session.rounds.unfinished(1)
    )
    if not latest:
        raise Failure(session.take_new_fault() or _("there is no unfinished round"))
    if not in_lines:
        return show(session, lambda: resuming(session, latest[0]))
    play_round_in_lines(
        session, lambda: stored.resume(session, latest[0], load(session, latest[0]))
    )
    return 0
