"""Which daily rounds a player has tried and finished."""

from collections import Counter
from sqlite3 import Connection

from termgames.days import minute_of
from termgames.store.database import Database
from termgames.store.rounds import NO_ID, Listing, TableKey, select, waiting_rounds

_ONE_DAY = "player = ? AND game = ? AND day = ?"
_FINISHED = "FROM dailies WHERE player = :player AND finished"
ELSEWHERE = "elsewhere"  # A result from another computer has this token, and no record.


class Dailies:
    def __init__(self, database: Database, player: int | None) -> None:
        self._database = database
        self._player = player

    def under_way(self, game: str, day: str) -> Listing | None:
        clauses = f"WHERE {_ONE_DAY} AND (outcome IS NULL) = 1 ORDER BY id"
        stored = select(self._database, clauses, (self._player, game, day))
        latest = {each.token: each for each in (*stored, *self._waiting(game, day))}
        return next((each for each in latest.values() if not each.outcome), None)

    def first_try(self, game: str, day: str) -> Listing | None:
        if elsewhere := self._from_elsewhere(day, day).get((game, day)):
            return elsewhere
        key = self._player, game, day
        waiting = self._waiting(game, day)
        if waiting and not self._database.read(f"SELECT 1 FROM dailies WHERE {_ONE_DAY}", key):
            return waiting[0]
        clauses = f"WHERE id = (SELECT first_round FROM dailies WHERE {_ONE_DAY})"
        for stored in select(self._database, clauses, key):
            return next((each for each in waiting if each.token == stored.token), stored)
        return None

    def results(self, first_day: str, last_day: str) -> dict[tuple[str, str], Listing]:
        """Each game's result on each day: the try that counted, or else the first to end."""
        clauses = """WHERE player = :player AND day BETWEEN :first AND :last AND outcome NOTNULL
            ORDER BY id IN (
                SELECT first_round FROM dailies WHERE player = :player AND day = rounds.day
            ), id DESC"""
        found = select(
            self._database, clauses, {"player": self._player, "first": first_day, "last": last_day}
        )
        results = {(each.game, each.day or ""): each for each in found}
        for each in self._all_waiting():
            if each.outcome and each.day and first_day <= each.day <= last_day:
                if each == self.first_try(each.game, each.day):
                    results[each.game, each.day] = each
                else:
                    results.setdefault((each.game, each.day), each._replace(ranked=False))
        return results | self._from_elsewhere(first_day, last_day)

    def minutes(self, first_day: str) -> dict[str, int]:
        """When the run began, for each day from that one on."""
        query = """SELECT day, minute FROM dailies
            WHERE player = ? AND day >= ? AND typeof(minute) = 'integer'"""
        return {row[0]: row[1] for row in self._database.read(query, (self._player, first_day))}

    def count(self, game: str) -> int:
        query = f"SELECT count(*) {_FINISHED} AND game = :game"
        return sum(self._database.read_as(int, query, {"player": self._player, "game": game}))

    def best_streak(self) -> int:
        query = f"""SELECT DISTINCT CAST(julianday(day) AS INTEGER) {_FINISHED}
            AND julianday(day) ORDER BY 1"""
        numbers = self._database.read_as(int, query, {"player": self._player})
        # Days in a row are all equally far from their places in the list.
        streaks = Counter(number - place for place, number in enumerate(numbers))
        return max(streaks.values(), default=0)

    def _from_elsewhere(self, first_day: str, last_day: str) -> dict[tuple[str, str], Listing]:
        query = """SELECT game, day, CAST(edition AS INTEGER), CAST(score AS INTEGER),
            outcome_elsewhere = 'win' FROM dailies
            WHERE player = ? AND day BETWEEN ? AND ? AND outcome_elsewhere NOTNULL"""
        rows = self._database.read(query, (self._player, first_day, last_day))
        return {(game, day): _listing(game, day, *rest) for game, day, *rest in rows}

    def _all_waiting(self) -> list[Listing]:
        """The player's rounds that a fault has kept out of the database. They count as played."""
        rounds = waiting_rounds(self._database).values()
        return [each.listing() for each in rounds if each.player == self._player]

    def _waiting(self, game: str, day: str) -> list[Listing]:
        return [each for each in self._all_waiting() if (each.game, each.day) == (game, day)]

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


def _listing(game: str, day: str, edition: int, score: int | None, has_won: bool) -> Listing:
    """A result from another computer, as lists show it."""
    return Listing(
        id=NO_ID,
        token=ELSEWHERE,
        name="",
        game=game,
        kind="daily",
        table_key=TableKey(game, 1, day, {"edition": edition}).text,
        day=day,
        seed=0,
        saved=0,
        score=score or 0,
        outcome="win" if has_won else "loss",
        ranked=score is not None,
        assisted=score is None,
        resumed=False,
        pauses=0,
        end_ms=0,
        carried=0,
        games=0,
        rival="",
    )


def host_salt(database: Database) -> bytes | None:
    rows = database.read("SELECT CAST(salt AS BLOB) FROM host")
    return rows[0][0] if rows else None


def begin(sql: Connection, player: int, table: TableKey, round_id: int, time: float) -> None:
    """Note a try at a daily round. Only the first is kept."""
    query = """INSERT OR IGNORE INTO dailies (player, game, day, edition, first_round, minute)
        VALUES (:player, :game, :day, :edition, :round, coalesce(
            (SELECT max(minute) FROM dailies WHERE player = :player AND day = :day), :minute
        ))"""
    values = {"player": player, "round": round_id, "minute": minute_of(time)}
    sql.execute(query, values | {"game": table.game, "day": table.day, "edition": table.edition})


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
