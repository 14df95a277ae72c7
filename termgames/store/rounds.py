"""Finding stored rounds, and their records."""

import json

from termgames.errors import BadInput
from termgames.i18n import _
from termgames.record import Record
from termgames.store.database import BRIEF_PATIENCE, Database
from termgames.store.listings import Listing, select

MAX_LISTED = 200
_MAX_ID = 2**63 - 1


class Rounds:
    def __init__(self, database: Database, player: int | None) -> None:
        self._database, self._player = database, player

    def unfinished(self, most: int = MAX_LISTED) -> list[Listing]:
        return self._newest(most, unfinished=True)

    def finished(self, most: int = MAX_LISTED) -> list[Listing]:
        return self._newest(most, unfinished=False)

    def replayable(self, round_id: int) -> Listing | None:
        """A finished round that is the player's own, or on a table."""
        clauses = "WHERE id = ? AND outcome IS NOT NULL AND (ranked OR player = ?)"
        found = select(self._database, clauses, (min(round_id, _MAX_ID), self._player))
        return found[0] if found else None

    def load(self, listing: Listing) -> Record:
        """The round as it is now, which may be later than when it was listed."""
        query = """SELECT game, rules, options, seed, log, end_ms, outcome, score
            FROM rounds JOIN records ON round = id WHERE id = ?"""
        for game, rules, options, *rest in self._database.read(query, (listing.id,)):
            try:
                record = Record(game, rules, json.loads(options), *rest)
                list(record.actions())
            except ValueError:
                raise BadInput(_("that round is damaged")) from None
            return record
        raise BadInput(_("that round is no longer stored"))

    def discard(self, listing: Listing) -> None:
        query = "DELETE FROM rounds WHERE id = ? AND player = ? AND outcome IS NULL"
        values = listing.id, self._player
        self._database.write(
            ("discard", listing.id), lambda sql: sql.execute(query, values), patience=BRIEF_PATIENCE
        )

    def remove_score(self, round_id: int) -> bool:
        query, values = "DELETE FROM rounds WHERE id = ? AND ranked", (min(round_id, _MAX_ID),)
        return self._database.write_now(lambda sql: sql.execute(query, values).rowcount > 0)

    def _newest(self, most: int, unfinished: bool) -> list[Listing]:
        clauses = "WHERE player = ? AND (outcome IS NULL) = ? ORDER BY saved DESC LIMIT ?"
        return select(self._database, clauses, (self._player, unfinished, most))
