"""`termgames scores`."""

import json
import sys
import time

from termgames.engine.spec import GameSpec
from termgames.errors import Failure
from termgames.i18n import N_, _, local_day, ngettext
from termgames.session import Session
from termgames.store.players import MAX_NAME
from termgames.store.rounds import Listing, TableKey
from termgames.text import fit, pad, printable
from termgames.ui.flags import Command, optional_game, switch


class ScoresCommand(Command):
    game = optional_game(N_("which game"))
    json = switch(N_("list every score as JSON"))

    def run(self, session: Session) -> int:
        if self.game:
            specs = [session.games[self.game]]
        else:
            specs = list(session.games.values())
        if self.json:
            listings = (listing for spec in specs for listing in session.scores.listed(spec.name))
            rows = ",\n".join(json.dumps(_as_json(listing, session)) for listing in listings)
            output = f"[\n{rows}\n]" if rows else "[]"
        else:
            output = "\n\n".join(block for spec in specs for block in _as_text(spec, session))
        if output in ("", "[]") and (fault := session.take_new_fault()):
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
    """A block of lines for each of a game's tables, and one for its statistics."""
    blocks = [_table_as_text(spec, table, session) for table in session.tables(spec)]
    statistics = session.statistics.totals(spec.name)
    if statistics.rounds:
        summary = _("Rounds: {}. Wins: {}. Wins in a row: {}. Longest run: {}.")
        blocks.append(f"{_(spec.title)}. {summary.format(*statistics)}")
    return blocks


def _table_as_text(spec: GameSpec, table: TableKey, session: Session) -> str:
    label = table.label(spec, printed=not sys.stdout.isatty())
    lines = [printable(f"{_(spec.title)}: {label}")]
    for place, row in session.scores.top_with_places(table):
        name = pad(fit(row.name, MAX_NAME), MAX_NAME)
        line = f"{place:3}. {name} {row.total:6}  {local_day(row.saved)}  ID {row.id}"
        if row.games:
            line += " " + ngettext("{count} game", "{count} games", row.games)
        lines.append(" ".join([line, *row.remarks]))
    best = session.scores.best(table)
    if best is not None:
        line = "     " + _("Your best: {score}", score=best)
        if among := session.own_place(table):
            line += f" ({among})"
        lines.append(line)
    return "\n".join(lines)
