"""The table of wins in matches between people."""

from sqlite3 import Connection
from typing import NamedTuple

from termgames.store.database import Database
from termgames.store.schema import OWNER

MOST_ROWS = 200


class WinRecord(NamedTuple):
    name: str
    wins: int
    matches: int


def count_match(sql: Connection, player: int, name: str, game: str, won: bool) -> None:
    """Add a match to a player's record. Outside an arcade, only names tell people apart."""
    key = player, game, name if player == OWNER else ""
    sql.execute("INSERT OR IGNORE INTO wins (player, game, alias) VALUES (?, ?, ?)", key)
    query = """UPDATE wins SET wins = wins + ?, matches = matches + 1
        WHERE player = ? AND game = ? AND alias = ?"""
    sql.execute(query, (won, *key))


def win_table(database: Database, game: str) -> list[WinRecord]:
    query = """SELECT coalesce(name, alias), wins, matches FROM wins JOIN players ON id = player
        WHERE game = ? ORDER BY wins DESC, matches LIMIT ?"""
    return database.read_as(
        lambda name, won, played: WinRecord(str(name), int(won), int(played)),
        query,
        (game, MOST_ROWS),
    )
