"""How far a player has come: all that the menu reads of their rounds."""

from termgames.store.database import Database
from termgames.store.tables import Table


class Progress:
    def __init__(self, database: Database, player: int | None) -> None:
        self._database, self._player = database, player

    def has_unfinished(self) -> bool:
        query = "SELECT 1 FROM rounds WHERE player = ? AND (outcome IS NULL) = 1 LIMIT 1"
        return bool(self._database.read(query, (self._player,)))

    def best(self, table: Table) -> int | None:
        query = "SELECT max(score) FROM rounds WHERE ranked AND player = ? AND table_key = ?"
        rows = self._database.read(query, (self._player, table.key))
        return rows[0][0] if rows else None
