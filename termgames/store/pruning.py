"""Keeping what one player stores within an arcade's limit."""

from sqlite3 import Connection

from termgames.store.scores import BEST_FIRST
from termgames.store.tables import TABLE_ROWS


def prune(sql: Connection, player: int, most: int) -> None:
    """Drop the oldest finished rounds, but not the newest, one in a top ten or a personal best."""
    finished = "FROM rounds AS old WHERE player = :player AND (outcome IS NULL) = 0"
    (count,) = sql.execute(f"SELECT count(*) {finished}", {"player": player}).fetchone()
    rivals = "SELECT id FROM rounds WHERE table_key = old.table_key"
    sql.execute(
        f"""DELETE FROM rounds WHERE id IN (
            SELECT id {finished}
            AND id != (SELECT id {finished} ORDER BY sequence DESC LIMIT 1)
            AND id NOT IN ({rivals} AND ranked {BEST_FIRST} LIMIT {TABLE_ROWS})
            AND id NOT IN ({rivals} AND ranked AND player = :player {BEST_FIRST} LIMIT 1)
            AND id NOT IN ({rivals} AND listed AND player = :player {BEST_FIRST} LIMIT 1)
            ORDER BY sequence LIMIT :excess
        )""",
        {"player": player, "excess": max(0, count - most)},
    )
