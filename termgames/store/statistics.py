"""Running totals, so that no screen has to count rounds."""

from sqlite3 import Connection
from typing import NamedTuple

from termgames.store.database import Database


class Totals(NamedTuple):
    rounds: int = 0
    wins: int = 0
    streak: int = 0
    best_streak: int = 0


class Statistics:
    def __init__(self, database: Database, player: int | None) -> None:
        self._database, self._player = database, player

    def totals(self, game: str) -> Totals:
        query = f"SELECT {', '.join(Totals._fields)} FROM statistics WHERE player = ? AND game = ?"
        rows = self._database.read_as(_numbers, query, (self._player, game))
        return Totals(*rows[0]) if rows else Totals()

    def skills(self, game: str, most: int) -> list[int]:
        """The skill of the latest rounds that have one, the oldest first."""
        query = """SELECT skill FROM rounds WHERE player = ? AND game = ? AND skill NOTNULL
            ORDER BY sequence DESC LIMIT ?"""
        return self._database.read_as(int, query, (self._player, game, most))[::-1]

    def histogram(self, game: str) -> dict[int, int]:
        query = "SELECT tally, rounds FROM tallies WHERE player = ? AND game = ? ORDER BY tally"
        rows = self._database.read_as(_numbers, query, (self._player, game))
        return {tally: rounds for tally, rounds in rows if rounds > 0}


def count_round(
    sql: Connection, player: int, game: str, won: bool | None, tally: int | None = None
) -> None:
    """Add a round to the totals.

    `won` is None in a mode that cannot be won, which leaves a run of wins as it is.
    """
    values = {"player": player, "game": game, "won": won, "tally": tally}
    sql.execute("INSERT OR IGNORE INTO statistics (player, game) VALUES (:player, :game)", values)
    sql.execute(
        """UPDATE statistics SET rounds = rounds + 1, wins = wins + coalesce(:won, 0),
        streak = coalesce((streak + 1) * :won, streak),
        best_streak = max(best_streak, coalesce((streak + 1) * :won, 0))
        WHERE player = :player AND game = :game""",
        values,
    )
    if tally is not None:
        sql.execute("INSERT OR IGNORE INTO tallies VALUES (:player, :game, :tally, 0)", values)
        sql.execute(
            """UPDATE tallies SET rounds = rounds + 1
            WHERE player = :player AND game = :game AND tally = :tally""",
            values,
        )


def _numbers(*row: int) -> list[int]:
    return list(map(int, row))
