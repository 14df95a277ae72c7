"""`termgames scores`."""

import json
import sys
import time
from collections.abc import Mapping

from termgames.engine.spec import GameSpec
from termgames.errors import Failure
from termgames.i18n import _, local_day, ngettext
from termgames.session import Session
from termgames.store.players import MAX_NAME
from termgames.store.rounds import Listing
from termgames.text import fit, pad, printable
from termgames.ui.parser import Flags, Parser, Run


def define_scores(parser: Parser, games: Mapping[str, GameSpec]) -> Run:
    parser.add_argument("game", nargs="?", default=None, choices=games, help=_("which game"))
    parser.add_argument("--json", action="store_true", help=_("list every score as JSON"))
    return _scores


def _scores(flags: Flags, session: Session) -> int:
    specs = [session.games[flags["game"]]] if flags["game"] else list(session.games.values())
    if "json" in flags:
        listings = (listing for spec in specs for listing in session.scores.listed(spec.name))
        rows = ",\n".join(json.dumps(_as_json(listing, session)) for listing in listings)
        output = f"[\n{rows}\n]" if rows else "[]"
    else:
        output = "\n\n".join(block for spec in specs for block in _as_text(spec, session))
    if not output.strip("[]") and (fault := session.take_new_fault()):
        raise Failure(fault)  # "no scores" would be a wrong answer.
    print(output or _("No score yet. Go and set one!"))
    if session.database.has_damaged_rows:
        raise Failure(session.take_new_fault())
    return 0


def _as_json(listing: Listing, session: Session) -> dict[str, object]:
    return {
        "id": listing.id,
        "game": listing.game,
        "player": listing.name,
        "score": listing.score,
        "total": listing.total,
        "outcome": listing.outcome,
        "date": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(listing.saved)),
        "settings": listing.table.settings,
        "daily": listing.day,
        "seed": None if session.venue.is_secret_day(listing.day) else listing.seed,
        "assisted": bool(listing.assisted),
        "resumed": bool(listing.resumed),
        "ranked": bool(listing.ranked),
        "paused": listing.was_paused_often,
    }


def _as_text(spec: GameSpec, session: Session) -> list[str]:
    blocks = []
    for table in session.tables(spec):
        lines = [
            printable(f"{_(spec.title)}: {table.label(spec, printed=not sys.stdout.isatty())}")
        ]
        for place, row in session.scores.top_with_places(table):
            marks = f" {ngettext('{count} game', '{count} games', row.games)}" if row.games else ""
            marks += f" {_('assisted')}" if row.assisted else ""
            marks += f" {_('resumed')}" if row.resumed else ""
            marks += f" {_('often paused')}" if row.was_paused_often else ""
            name = pad(fit(row.name, MAX_NAME), MAX_NAME)
            lines.append(
                f"{place:3}. {name} {row.total:6}  {local_day(row.saved)}  ID {row.id}{marks}"
            )
        if (best := session.scores.best(table)) is not None:
            among = session.own_place(table)
            lines.append(
                "     " + _("Your best: {score}", score=best) + (f" ({among})" if among else "")
            )
        blocks.append("\n".join(lines))
    statistics = session.statistics.totals(spec.name)
    if statistics.rounds:
        summary = _("Rounds: {}. Wins: {}. Wins in a row: {}. Longest run: {}.")
        blocks.append(f"{_(spec.title)}. {summary.format(*statistics)}")
    return blocks
