"""Keeping what one visitor stores within an arcade's limits. Only their own rounds ever go."""

from sqlite3 import Connection

from termgames.store.scores import BEST_FIRST

MOST_UNFINISHED = 50
MOST_BESTS = 200  # This many personal bests are kept beyond the limit on finished rounds.
MOST_LOG_BYTES = 16 * 2**20

_OWN = "FROM rounds AS old WHERE player = :player AND id != :keep"
_SAME_TABLE = "SELECT id FROM rounds WHERE player = :player AND table_key = old.table_key"
_IS_BEST = f"(shown OR id IN ({_SAME_TABLE} AND listed {BEST_FIRST} LIMIT 1))"
_SIZE = """SELECT length(CAST(log AS BLOB)) + length(options) + coalesce(length(ghost), 0)
    + coalesce(length(challenge), 0) FROM records WHERE round = id"""
# Bests go last, and those on a game's standard table last of all.
_DEAREST_FIRST = f"""ORDER BY {_IS_BEST} DESC, (day ISNULL AND table_key LIKE '%{{}}]') DESC,
    sequence DESC"""


def prune(sql: Connection, player: int, most: int, keep: int) -> None:
    values = {"player": player, "keep": keep}
    query = (
        f"SELECT id {_OWN} AND (outcome IS NULL) = 1 ORDER BY kind = 'daily' DESC, sequence DESC"
    )
    [(kept,)] = sql.execute("SELECT outcome NOTNULL FROM rounds WHERE id = :keep", values)
    doomed = sql.execute(query, values).fetchall()[MOST_UNFINISHED - (not kept) :]
    query = f"SELECT id, {_IS_BEST}, ({_SIZE}), outcome NOTNULL {_OWN} {_DEAREST_FIRST}"
    used = 0
    for round_id, is_best, length, finished in sql.execute(query, values).fetchall():
        is_surplus = finished and kept >= (most + MOST_BESTS if is_best else most)
        if is_surplus or used + (length or 0) > MOST_LOG_BYTES:
            doomed.append((round_id,))
        else:
            kept, used = kept + finished, used + (length or 0)
    sql.executemany("DELETE FROM rounds WHERE id = ?", doomed)
