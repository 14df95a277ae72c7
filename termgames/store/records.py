"""Reading the record of a stored round."""

import json
from contextlib import suppress

from termgames.engine.game import Result
from termgames.engine.record import MAX_MS, Record
from termgames.errors import BadInput
from termgames.i18n import _
from termgames.store.database import Database
from termgames.store.listings import Listing


def record_of(database: Database, listing: Listing) -> Record:
    """The round as it is now, which may be later than when it was listed."""
    query = """SELECT rules, options, CAST(log AS TEXT), end_ms, outcome, score, others, seat
        FROM rounds JOIN records ON round = id WHERE id = ?"""
    rows = database.read(query, (listing.id,))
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


def ghost_of(database: Database, listing: Listing) -> Record | None:
    query = "SELECT ghost FROM records WHERE round = ? AND ghost NOTNULL"
    for (text,) in database.read(query, (listing.id,)):
        from msgspec import convert  # It is slow to import, and few rounds have a ghost.

        with suppress(TypeError, ValueError):
            ghost = convert(json.loads(text), Record)
            list(ghost.actions())
            return ghost
    return None


def challenge_of(database: Database, listing: Listing) -> str | None:
    query = "SELECT challenge FROM records WHERE round = ? AND challenge NOTNULL"
    return next(iter(database.read_as(str, query, (listing.id,))), None)
