"""Score tables, and each player's totals."""

from collections.abc import Sequence
from sqlite3 import Connection
from typing import NamedTuple

from termgames.store.database import Database
from termgames.store.rounds import Listing, TableKey, select
from termgames.store.schema import OWNER

TABLE_ROWS = 10


def places(best_first: Sequence[object]) -> list[int]:
    """The place of each result. Equal results share one."""
    return [best_first.index(result) + 1 for result in best_first]


TOTAL = "score + carried"  # A table ranks this. Only a round of a series carries anything.
BEST_FIRST = f"ORDER BY {TOTAL} DESC, sequence"


class Scores:
    def __init__(self, database: Database, player: int | None) -> None:
        self._database = database
        self._player = player

    def tables(self, game: str) -> list[TableKey]:
        """Every table with a score, the most recently played first."""
        query = "SELECT key FROM score_tables WHERE game = ? ORDER BY played DESC"
        tables = self._database.read_as(TableKey.from_text, query, (game,))
        return [table for table in tables if table.game == game]

    def top(self, table: TableKey, skip: int = 0, most: int = TABLE_ROWS) -> list[Listing]:
        clauses = f"WHERE shown AND table_key = ? {BEST_FIRST} LIMIT ? OFFSET ?"
        return select(self._database, clauses, (table.text, most, skip))

    def top_with_places(
        self, table: TableKey, skip: int = 0, most: int = TABLE_ROWS
    ) -> list[tuple[int, Listing]]:
        """Some rows of a table, each with the place that all rounds with its score share."""
        listings = self.top(table, skip, most)
        on_page = places([each.total for each in listings])
        # Only a tie with the first row can begin on an earlier page.
        tied_above = self._ties_above(listings[0].id) if skip and listings else 0
        return [
            (skip + place - (tied_above if place == 1 else 0), each)
            for place, each in zip(on_page, listings, strict=True)
        ]

    def size(self, table: TableKey, most: int = -1) -> int:
        query = "SELECT count(*) FROM (SELECT 1 FROM rounds WHERE shown AND table_key = ? LIMIT ?)"
        return sum(self._database.read_as(int, query, (table.text, most)))

    def place_of(self, round_id: int) -> int | None:
        """A round's place on its table; None unless it has a row there."""
        query = """SELECT 1 + (
                SELECT count(*) FROM rounds WHERE shown AND table_key = own.table_key
                AND score + carried > own.score + own.carried
            ) FROM rounds AS own WHERE id = ? AND shown"""
        return next(iter(self._database.read_as(int, query, (round_id,))), None)

    def place_for(self, table: TableKey, score: int) -> int:
        """The place that all rounds with this score share."""
        query = f"SELECT count(*) FROM rounds WHERE shown AND table_key = ? AND {TOTAL} > ?"
        return 1 + sum(self._database.read_as(int, query, (table.text, score)))

    def score_above(self, table: TableKey, score: int) -> int | None:
        """The lowest score on a table that is better than this one."""
        query = f"SELECT min({TOTAL}) FROM rounds WHERE shown AND table_key = ? AND {TOTAL} > ?"
        rows = self._database.read(query, (table.text, score))
        return rows[0][0] if rows and type(rows[0][0]) is int else None

    def own_place(self, table: TableKey) -> int | None:
        clauses = f"WHERE ranked AND player = ? AND table_key = ? {BEST_FIRST} LIMIT 1"
        best = select(self._database, clauses, (self._player, table.text))
        return self.place_of(best[0].id) if best else None

    def listed(self, game: str) -> list[Listing]:
        clauses = "WHERE listed AND game = ? ORDER BY table_key, score DESC, sequence"
        return select(self._database, clauses, (game,))

    def best(self, table: TableKey) -> int | None:
        """The player's best ranked score on a table."""
        query = (
            f"SELECT {TOTAL} FROM rounds WHERE ranked AND player = ? AND table_key = ? {BEST_FIRST}"
        )
        values = self._player, table.text
        return next(iter(self._database.read_as(int, f"{query} LIMIT 1", values)), None)

    def bests_with_hints(self, tables: Sequence[TableKey]) -> list[int]:
        """The player's best score on each table, ranked or not; 0 where they have none."""
        keys = [table.text for table in tables]
        query = f"""SELECT table_key, max(score) FROM rounds WHERE listed AND player = ?
            AND table_key IN ({", ".join("?" * len(keys))}) GROUP BY table_key"""
        rows = self._database.read_as(lambda k, best: (k, int(best)), query, (self._player, *keys))
        bests = dict(rows)
        return [bests.get(key, 0) for key in keys]

    def _ties_above(self, round_id: int) -> int:
        query = """SELECT count(*) FROM rounds AS own JOIN rounds AS other USING (table_key)
            WHERE own.id = ? AND other.shown AND other.sequence < own.sequence
            AND other.score + other.carried = own.score + own.carried"""
        return sum(self._database.read_as(int, query, (round_id,)))


class Totals(NamedTuple):
    rounds: int = 0
    wins: int = 0
    streak: int = 0
    best_streak: int = 0


class Statistics:
    def __init__(self, database: Database, player: int | None) -> None:
        self._database = database
        self._player = player

    def totals(self, game: str) -> Totals:
        query = f"SELECT {', '.join(Totals._fields)} FROM statistics WHERE player = ? AND game = ?"
        rows = self._database.read_as(_numbers, query, (self._player, game))
        return Totals(*rows[0]) if rows else Totals()

    def matches(self, game: str, name: str) -> tuple[int, int]:
        """The matches against people that the player has won under a name, and those played."""
        query = """SELECT total(wins), total(matches) FROM wins
            WHERE player = ? AND game = ? AND alias IN ('', ?)"""
        [(won, played)] = self._database.read(query, (self._player, game, name)) or [(0, 0)]
        return int(won), int(played)

    def skills(self, game: str, most: int) -> list[int]:
        """The skill of the latest rounds that have one, the oldest first."""
        query = """SELECT skill FROM rounds WHERE player = ? AND game = ? AND skill NOTNULL
            ORDER BY sequence DESC LIMIT ?"""
        return self._database.read_as(int, query, (self._player, game, most))[::-1]

    def histogram(self, game: str) -> dict[int, int]:
        query = "SELECT tally, rounds FROM tallies WHERE player = ? AND game = ? ORDER BY tally"
        rows = self._database.read_as(_numbers, query, (self._player, game))
        return {tally: rounds for tally, rounds in rows if rounds > 0}


def _numbers(*row: int) -> list[int]:
    return list(map(int, row))


def count_match(sql: Connection, player: int, name: str, game: str, won: bool) -> None:
    """Add a match to a player's record. Outside an arcade, only names tell people apart."""
    key = player, game, name if player == OWNER else ""
    sql.execute("INSERT OR IGNORE INTO wins (player, game, alias) VALUES (?, ?, ?)", key)
    query = """UPDATE wins SET wins = wins + ?, matches = matches + 1
        WHERE player = ? AND game = ? AND alias = ?"""
    sql.execute(query, (won, *key))
