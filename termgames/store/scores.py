"""Reading score tables and statistics. Every query but `all` is as fast with any history."""

from typing import NamedTuple

from termgames.store.database import Database
from termgames.store.listings import Listing, select
from termgames.store.tables import TABLE_ROWS, Table

MAX_TABLES = 30
BEST_FIRST = "ORDER BY score DESC, saved"


class Statistics(NamedTuple):
    rounds: int = 0
    wins: int = 0
    streak: int = 0
    best_streak: int = 0


class Scores:
    def __init__(self, database: Database, player: int | None) -> None:
        self._database, self._player = database, player

    def tables(self, game: str) -> list[Table]:
        """The most recently played first."""
        query = "SELECT key FROM score_tables WHERE game = ? ORDER BY played DESC LIMIT ?"
        return [Table.from_key(key) for (key,) in self._database.read(query, (game, MAX_TABLES))]

    def top(self, table: Table) -> list[Listing]:
        clauses = f"WHERE ranked AND table_key = ? {BEST_FIRST} LIMIT ?"
        return select(self._database, clauses, (table.key, TABLE_ROWS))

    def all(self, game: str) -> list[Listing]:
        clauses = "WHERE ranked AND game = ? ORDER BY table_key, score DESC, saved"
        return select(self._database, clauses, (game,))

    def statistics(self, game: str) -> Statistics:
        query = """SELECT rounds, wins, streak, best_streak FROM statistics
            WHERE player = ? AND game = ?"""
        rows = self._database.read(query, (self._player, game))
        return Statistics(*rows[0]) if rows else Statistics()

    def histogram(self, game: str) -> dict[int, int]:
        query = "SELECT tally, rounds FROM tallies WHERE player = ? AND game = ? ORDER BY tally"
        return dict(self._database.read(query, (self._player, game)))

    def daily_streak(self, game: str, today: str) -> int:
        """Days in a row with a finished daily round. Today's may be still to come."""
        query = """
            WITH RECURSIVE back(day) AS (
                SELECT date(?, '-1 day')
                UNION ALL
                SELECT date(day, '-1 day') FROM back JOIN dailies USING (day)
                WHERE player = ? AND game = ? AND finished
            )
            SELECT count(*) - 1 FROM back"""
        rows = self._database.read(query, (today, self._player, game))
        return (rows[0][0] if rows else 0) + self.played_daily(game, today)

    def played_daily(self, game: str, day: str) -> bool:
        query = "SELECT 1 FROM dailies WHERE player = ? AND game = ? AND day = ? AND finished"
        return bool(self._database.read(query, (self._player, game, day)))
