"""The league that daily rounds add up to: an arcade's players, or a player and their friends."""

from collections.abc import Sequence
from sqlite3 import Connection
from typing import NamedTuple

from termgames.store.database import Database
from termgames.store.schema import OWNER


class FriendsResult(NamedTuple):
    """A first try at a daily round, from a friend's message."""

    day: str
    game: str
    key: str  # The message was signed with this public key.
    name: str
    score: int
    is_checked: bool  # The moves came with the result, and gave that score.
    edition: int


def is_arcade(database: Database) -> bool:
    """Whether visitors play here. Their league then takes nothing from messages."""
    return bool(database.read("SELECT 1 FROM players WHERE id != ? LIMIT 1", (OWNER,)))


def has_result(database: Database, day: str, game: str, key: str) -> bool:
    query = "SELECT 1 FROM friends_dailies WHERE day = ? AND game = ? AND key = ?"
    return bool(database.read(query, (day, game, key)))


def add_results(database: Database, results: Sequence[FriendsResult]) -> None:
    """Store friends' results. The first for each friend and round stands. Raises Failure."""

    def job(sql: Connection) -> None:
        query = "INSERT OR IGNORE INTO friends_dailies VALUES (?, ?, ?, ?, ?, ?, ?)"
        sql.executemany(query, results)

    database.write_now(job)
