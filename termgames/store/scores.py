"""Reading score tables. No query but `listed` slows down with more rounds."""

from termgames.store.database import Database
from termgames.store.listings import Listing, select
from termgames.store.tables import TABLE_ROWS, TableKey

BEST_FIRST = "ORDER BY score DESC, sequence"


class Scores:
    def __init__(self, database: Database, player: int | None) -> None:
        self._database, self._player = database, player

    def tables(self, game: str) -> list[TableKey]:
        """Every table with a score, the most recently played first."""
        query = "SELECT key FROM score_tables WHERE game = ? ORDER BY played DESC"
        tables = self._database.read_as(TableKey.from_text, query, (game,))
        return [table for table in tables if table.game == game]

    def top(self, table: TableKey) -> list[Listing]:
        clauses = f"WHERE ranked AND table_key = ? {BEST_FIRST} LIMIT ?"
        return select(self._database, clauses, (table.text, TABLE_ROWS))

    def place_of(self, round_id: int) -> int | None:
        query = """SELECT 1 + (
                SELECT count(*) FROM rounds WHERE ranked AND table_key = own.table_key
                AND score >= own.score AND (score > own.score OR sequence < own.sequence)
            ) FROM rounds AS own WHERE id = ?"""
        return next(iter(self._database.read_as(int, query, (round_id,))), None)

    def listed(self, game: str) -> list[Listing]:
        clauses = "WHERE listed AND game = ? ORDER BY table_key, score DESC, sequence"
        return select(self._database, clauses, (game,))

    def best(self, table: TableKey, ranked: bool = True) -> int | None:
        """The player's own. With `ranked` off, rounds with hints count too."""
        query = f"""SELECT score FROM rounds WHERE {"ranked" if ranked else "listed"}
            AND player = ? AND table_key = ? {BEST_FIRST} LIMIT 1"""
        return next(iter(self._database.read_as(int, query, (self._player, table.text))), None)
