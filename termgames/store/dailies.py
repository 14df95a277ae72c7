"""Which daily rounds a player has tried and finished."""

from sqlite3 import Connection

from termgames.store.database import Database
from termgames.store.listings import Listing, select

_ONE_DAY = "player = ? AND game = ? AND day = ?"


class Dailies:
    def __init__(self, database: Database, player: int | None) -> None:
        self._database, self._player = database, player

    def under_way(self, game: str, day: str) -> Listing | None:
        clauses = f"WHERE {_ONE_DAY} AND (outcome IS NULL) = 1 ORDER BY id LIMIT 1"
        return next(iter(select(self._database, clauses, (self._player, game, day))), None)

    def first_try(self, game: str, day: str) -> Listing | None:
        clauses = f"WHERE id = (SELECT first_round FROM dailies WHERE {_ONE_DAY})"
        return next(iter(select(self._database, clauses, (self._player, game, day))), None)

    def finished(self, game: str, day: str) -> bool:
        query = f"SELECT 1 FROM dailies WHERE {_ONE_DAY} AND finished"
        return bool(self._database.read(query, (self._player, game, day)))

    def streak(self, game: str, today: str) -> int:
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
        return (rows[0][0] if rows else 0) + self.finished(game, today)


def host_salt(database: Database) -> bytes | None:
    rows = database.read("SELECT CAST(salt AS BLOB) FROM host")
    return rows[0][0] if rows else None


def begin(sql: Connection, player: int, game: str, day: str, round_id: int) -> None:
    query = "INSERT OR IGNORE INTO dailies (player, game, day, first_round) VALUES (?, ?, ?, ?)"
    sql.execute(query, (player, game, day, round_id))


def is_first_try(sql: Connection, player: int, game: str, day: str, round_id: int) -> bool:
    query = f"SELECT 1 FROM dailies WHERE {_ONE_DAY} AND first_round = ?"
    return bool(sql.execute(query, (player, game, day, round_id)).fetchall())


def finish(sql: Connection, player: int, game: str, day: str) -> None:
    sql.execute(f"UPDATE dailies SET finished = 1 WHERE {_ONE_DAY}", (player, game, day))


def spoil(sql: Connection, round_id: int) -> None:
    """If that round was a first try, it is one no longer."""
    sql.execute("UPDATE dailies SET first_round = NULL WHERE first_round = ?", (round_id,))
