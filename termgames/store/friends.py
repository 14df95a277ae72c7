"""Daily results that came in messages: friends', and the player's own from another computer."""

from collections.abc import Sequence
from sqlite3 import Connection
from typing import NamedTuple

from termgames.store.database import Database
from termgames.store.schema import OWNER


class FriendsResult(NamedTuple):
    """A first try at a daily round, from a message."""

    day: str
    game: str
    key: str  # The message was signed with this public key.
    name: str
    score: int | None  # A try with a hint has none, and is kept only if it is the player's own.
    is_checked: bool  # The moves came with the result, and gave that score.
    edition: int
    minute: int | None  # The day's run began then.
    has_won: bool


def is_arcade(database: Database) -> bool:
    """Whether visitors have come here. Their league then takes nothing from messages."""
    query = """SELECT 1 FROM keys WHERE player != :owner
        UNION ALL SELECT 1 FROM dailies WHERE player > :owner LIMIT 1"""
    return bool(database.read(query, {"owner": OWNER}))


class Known(NamedTuple):
    """As much of a stored result as decides whether another replaces it."""

    score: int | None
    minute: int | None


def known_results(database: Database, own_key: str) -> dict[tuple[str, str, str], Known]:
    """Every stored result, by its day, its game and its player's key."""
    query = """SELECT day, game, key, score, minute FROM friends_dailies WHERE key != :own
        UNION ALL SELECT day, game, :own, score, minute FROM dailies WHERE player = :owner"""
    rows = database.read(query, {"own": own_key, "owner": OWNER})
    return {
        (day, game, key): Known(score, minute if isinstance(minute, int) else None)
        for day, game, key, score, minute in rows
    }


def results_of(database: Database, key: str) -> list[FriendsResult]:
    return database.read_as(FriendsResult, "SELECT * FROM friends_dailies WHERE key = ?", (key,))


def add_results(database: Database, results: Sequence[FriendsResult], own_key: str) -> None:
    """Store results, in place of any for the same rounds. Raises Failure.

    Those with the player's own key become their days. A round that was played here stays stored.
    """
    own = [
        (OWNER, r.game, r.day, r.score, r.edition, r.minute, "win" if r.has_won else "loss")
        for r in results
        if r.key == own_key
    ]
    theirs = [each for each in results if each.key != own_key]

    def job(sql: Connection) -> None:
        query = "INSERT OR REPLACE INTO friends_dailies VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"
        sql.executemany(query, theirs)
        query = """INSERT OR REPLACE INTO dailies
            (player, game, day, score, edition, minute, outcome_elsewhere, finished)
            VALUES (?, ?, ?, ?, ?, ?, ?, 1)"""
        sql.executemany(query, own)
        sql.execute("DELETE FROM friends_dailies WHERE key = ?", (own_key,))

    database.write_now(job)


Who = int | str  # A player here is known by their ID, and a friend by their key.


def league_results(
    database: Database, since: str, until: str
) -> list[tuple[str, str, int, Who, int, bool]]:
    """The day, game, edition, player and score of each result, and whether it is checked."""
    query = """SELECT day, game, edition, player, score, outcome_elsewhere ISNULL, 0 FROM dailies
        WHERE day BETWEEN :since AND :until AND typeof(score) = 'integer'
        UNION ALL SELECT day, game, edition, CAST(key AS TEXT), score, checked, rowid
        FROM friends_dailies
        WHERE :with_friends AND day BETWEEN :since AND :until AND typeof(score) = 'integer'
        ORDER BY 1, 7"""
    values = {"since": since, "until": until, "with_friends": not is_arcade(database)}
    return [
        (day, game, edition, who, score, bool(is_checked))
        for day, game, edition, who, score, is_checked, _order in database.read(query, values)
    ]


def league_people(database: Database) -> list[tuple[Who, str, str | None]]:
    """Each player with their name and fingerprint, and then each friend, in order of arrival."""
    query = """SELECT id, coalesce(CAST(name AS TEXT), ''), CAST(fingerprint AS TEXT)
        FROM players ORDER BY id"""
    rows = database.read(query)
    if not is_arcade(database):
        # SQLite takes the name from the row that has the latest day.
        query = """SELECT CAST(key AS TEXT), CAST(name AS TEXT), NULL FROM (
            SELECT key, name, max(day) FROM friends_dailies GROUP BY key
        ) JOIN (SELECT key, min(rowid) AS arrival FROM friends_dailies GROUP BY key) USING (key)
        ORDER BY arrival"""
        rows = [*rows, *database.read(query)]
    return [(who, name, fingerprint) for who, name, fingerprint in rows]
