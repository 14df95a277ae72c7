"""Finding and deleting stored rounds."""

from sqlite3 import Connection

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

    def with_token(self, token: str) -> Listing | None:
        clauses = "WHERE token = ? AND player = ?"
        return next(iter(select(self._database, clauses, (token, self._player))), None)

    def like(self, game: str, seed: int, score: int) -> Listing | None:
        """The player's latest finished round with that seed and score."""
        clauses = """WHERE player = ? AND (outcome IS NULL) = 0 AND game = ?
            AND seed = ? AND score = ? AND kind != 'challenge' ORDER BY sequence DESC LIMIT 1"""
        values = self._player, game, seed, max(0, min(score, _MAX_ID))
        return next(iter(select(self._database, clauses, values)), None)

    def discard(self, listing: Listing, as_loss: bool) -> None:
        def job(sql: Connection) -> None:
            query = "DELETE FROM rounds WHERE id = ? AND player = ? AND outcome IS NULL"
            if sql.execute(query, (listing.id, self._player)).rowcount and as_loss:
                assert self._player
                statistics.count_round(sql, self._player, listing.game, won=False)

        self._database.write(("discard", listing.id), job, timeout=BRIEF_TIMEOUT)

    def set_skill(self, token: str, skill: int) -> None:
        query = "UPDATE rounds SET skill = ? WHERE token = ? AND ranked"
        self._database.write(
            ("skill", token), lambda sql: sql.execute(query, (skill, token)), timeout=BRIEF_TIMEOUT
        )

    def skill_of(self, listing: Listing) -> int | None:
        query = "SELECT skill FROM rounds WHERE id = ? AND skill NOTNULL"
        return next(iter(self._database.read_as(int, query, (listing.id,))), None)

    def remove_score(self, round_id: int) -> bool:
        query, values = "DELETE FROM rounds WHERE id = ? AND listed", (min(round_id, _MAX_ID),)

        def job(sql: Connection) -> bool:
            sql.execute("UPDATE dailies SET score = NULL WHERE first_round = ?", values)
            return sql.execute(query, values).rowcount > 0

        return self._database.write_now(job)

    def _newest(self, most: int, unfinished: bool) -> list[Listing]:
        clauses = "WHERE player = ? AND (outcome IS NULL) = ? ORDER BY sequence DESC LIMIT ?"
        return select(self._database, clauses, (self._player, unfinished, most))
