"""Finding stored rounds, and their records."""

import json
from sqlite3 import Connection

from termgames.engine.game import Result
from termgames.engine.record import MAX_MS, Record
from termgames.errors import BadInput
from termgames.i18n import _
from termgames.store import statistics
from termgames.store.database import BRIEF_TIMEOUT, Database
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
        """A finished round that is the player's own, or listed."""
        clauses = "WHERE id = ? AND outcome IS NOT NULL AND (listed OR player = ?)"
        found = select(self._database, clauses, (min(round_id, _MAX_ID), self._player))
        return found[0] if found else None

    def load(self, listing: Listing) -> Record:
        """The round as it is now, which may be later than when it was listed."""
        query = """SELECT rules, options, CAST(log AS TEXT), end_ms, outcome, score, others, seat
            FROM rounds JOIN records ON round = id WHERE id = ?"""
        rows = self._database.read(query, (listing.id,))
        for rules, options, log, end, *own, others, seat in rows:
            try:
                others = json.loads(others)
                results = tuple(Result(*each) for each in (*others[:seat], own, *others[seat:]))
                options = json.loads(options)
                record = Record(listing.game, int(rules), options, listing.seed, log, end, results)
                if all(0 <= ms <= MAX_MS for ms in (end, *(each.ms for each in record.actions()))):
                    return record
            except (TypeError, ValueError):
                pass
            raise BadInput(_("that round is damaged"))
        raise BadInput(_("that round is no longer stored"))

    def ghost(self, listing: Listing) -> Record | None:
        query = "SELECT ghost FROM records WHERE round = ? AND ghost NOTNULL"
        found = self._database.read_as(
            lambda text: Record.from_json(json.loads(text)), query, (listing.id,)
        )
        return next(iter(found), None)

    def discard(self, listing: Listing, as_loss: bool) -> None:
        def job(sql: Connection) -> None:
            query = "DELETE FROM rounds WHERE id = ? AND player = ? AND outcome IS NULL"
            if sql.execute(query, (listing.id, self._player)).rowcount and as_loss:
                assert self._player
                statistics.count(sql, self._player, listing.game, won=False)

        self._database.write(("discard", listing.id), job, timeout=BRIEF_TIMEOUT)

    def remove_score(self, round_id: int) -> bool:
        query, values = "DELETE FROM rounds WHERE id = ? AND listed", (min(round_id, _MAX_ID),)

        def job(sql: Connection) -> bool:
            sql.execute("UPDATE dailies SET score = NULL WHERE first_round = ?", values)
            return sql.execute(query, values).rowcount > 0

        return self._database.write_now(job)

    def _newest(self, most: int, unfinished: bool) -> list[Listing]:
        clauses = "WHERE player = ? AND (outcome IS NULL) = ? ORDER BY sequence DESC LIMIT ?"
        return select(self._database, clauses, (self._player, unfinished, most))
