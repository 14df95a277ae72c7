"""Which daily rounds a player has tried and finished."""

from sqlite3 import Connection

from termgames.store.database import Database
from termgames.store.rounds import Listing, select

_ONE_DAY = "player = ? AND game = ? AND day = ?"
_FINISHED = "FROM dailies WHERE player = :player AND finished"


class Dailies:
    def __init__(self, database: Database, player: int | None) -> None:
        self._database, self._player = database, player

    def under_way(self, game: str, day: str) -> Listing | None:
        clauses = f"WHERE {_ONE_DAY} AND (outcome IS NULL) = 1 ORDER BY id LIMIT 1"
        return next(iter(select(self._database, clauses, (self._player, game, day))), None)

    def first_try(self, game: str, day: str) -> Listing | None:
        clauses = f"WHERE id = (SELECT first_round FROM dailies WHERE {_ONE_DAY})"
        return next(iter(select(self._database, clauses, (self._player, game, day))), None)

    def results(self, first_day: str, last_day: str) -> dict[tuple[str, str], Listing]:
        """Each game's result on each day: the try that counted, or else the first to end."""
        clauses = """WHERE player = :player AND day BETWEEN :first AND :last AND outcome NOTNULL
            ORDER BY id IN (
                SELECT first_round FROM dailies WHERE player = :player AND day = rounds.day
            ), id DESC"""
        found = select(
            self._database, clauses, {"player": self._player, "first": first_day, "last": last_day}
        )
        return {(each.game, each.day or ""): each for each in found}

    def streak(self, today: str) -> int:
        """The days in a row with a finished daily round, of any game. Today's may still come."""
        query = f"""
            WITH RECURSIVE back(earlier) AS (
                SELECT date(:day, '-1 day')
                UNION ALL
                SELECT date(earlier, '-1 day') FROM back
                WHERE EXISTS (SELECT 1 {_FINISHED} AND day = earlier)
            )
            SELECT count(*) - 1 + EXISTS (SELECT 1 {_FINISHED} AND day = :day) FROM back"""
        return sum(self._database.read_as(int, query, {"player": self._player, "day": today}))


def host_salt(database: Database) -> bytes | None:
    rows = database.read("SELECT CAST(salt AS BLOB) FROM host")
    return rows[0][0] if rows else None


def begin(sql: Connection, player: int, game: str, day: str, round_id: int | None) -> None:
    """Note a try at a daily round. With no ID, it uses up the first try without being it."""
    query = "INSERT OR IGNORE INTO dailies (player, game, day, first_round) VALUES (?, ?, ?, ?)"
    sql.execute(query, (player, game, day, round_id))
    if round_id is None:  # A first try that is under way may have learnt from this one.
        query = f"UPDATE dailies SET first_round = NULL WHERE {_ONE_DAY} AND NOT finished"
        sql.execute(query, (player, game, day))


def is_first_try(sql: Connection, player: int, game: str, day: str, round_id: int) -> bool:
    query = f"SELECT 1 FROM dailies WHERE {_ONE_DAY} AND first_round = ?"
    return bool(sql.execute(query, (player, game, day, round_id)).fetchall())


def finish(sql: Connection, player: int, game: str, day: str) -> None:
    sql.execute(f"UPDATE dailies SET finished = 1 WHERE {_ONE_DAY}", (player, game, day))


def spoil(sql: Connection, round_id: int) -> None:
    """Stop a round from counting as the day's first try."""
    sql.execute("UPDATE dailies SET first_round = NULL WHERE first_round = ?", (round_id,))


def set_score(sql: Connection, player: int, day: str | None, round_id: int, score: int) -> None:
    """Keep a first try's score for the league, which must outlast the round."""
    query = "UPDATE dailies SET score = ? WHERE player = ? AND day = ? AND first_round = ?"
    sql.execute(query, (score, player, day, round_id))
