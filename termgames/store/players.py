"""Who plays: the owner of this computer, or a visitor to an arcade."""

import sqlite3
import unicodedata
from typing import NamedTuple

from termgames.errors import BadInput
from termgames.i18n import _
from termgames.store.database import Database
from termgames.text import width

OWNER = 1  # the player id outside an arcade
MAX_NAME = 16  # columns
MAX_NAME_LETTERS = 2 * MAX_NAME  # vowel marks take no column
# With the dots that Catalan and Japanese names have, and the joiners of Persian and Indian ones.
_SIGNS = " .-_'·・་׳\u200c\u200d"


class Player(NamedTuple):
    id: int
    name: str
    fingerprint: str


def clean_name(text: str) -> str:
    """Raises BadInput unless the name is fit for other people's screens."""
    name = " ".join(unicodedata.normalize("NFKC", text).replace("’", "'").split())
    if not 0 < width(name) <= MAX_NAME or len(name) > MAX_NAME_LETTERS:
        raise BadInput(_("a name has 1 to {most} characters", most=MAX_NAME))
    if _is_mark(name[0]) or not all(c.isalnum() or _is_mark(c) or c in _SIGNS for c in name):
        raise BadInput(_("a name has only letters, digits, spaces and . - _ '"))
    return name


def _is_mark(char: str) -> bool:
    return unicodedata.category(char) in ("Mn", "Mc")


def _player(id: int, name: str, fingerprint: str) -> Player:
    return Player(id, str(name), str(fingerprint))


class Players:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[Player]:
        query = "SELECT id, name, fingerprint FROM players WHERE id != ? ORDER BY folded_name"
        return self._database.read_as(_player, query, (OWNER,))

    def with_key(self, fingerprint: str) -> Player | None:
        query = "SELECT id, name, fingerprint FROM players WHERE fingerprint = ?"
        return next(iter(self._database.read_as(_player, query, (fingerprint,))), None)

    def name(self, fingerprint: str, name: str) -> Player:
        """Register a key under a name, or rename its player."""

        def job(sql: sqlite3.Connection) -> Player:
            taken = "SELECT 1 FROM players WHERE folded_name = ? AND fingerprint != ?"
            if sql.execute(taken, (_folded(name), fingerprint)).fetchone():
                raise BadInput(_("that name is taken"))
            values = name, _folded(name), fingerprint
            query = "UPDATE players SET name = ?, folded_name = ? WHERE fingerprint = ?"
            if not sql.execute(query, values).rowcount:
                query = "INSERT INTO players (name, folded_name, fingerprint) VALUES (?, ?, ?)"
                sql.execute(query, values)
            query = "SELECT id FROM players WHERE fingerprint = ?"
            (player,) = sql.execute(query, (fingerprint,)).fetchone()
            sql.execute("UPDATE rounds SET name = ? WHERE player = ?", (name, player))
            return Player(player, name, fingerprint)

        return self._database.write_now(job)

    def remove(self, name: str) -> bool:
        """Remove a player and all that is theirs."""
        query = "DELETE FROM players WHERE folded_name = ?"
        return self._database.write_now(
            lambda sql: sql.execute(query, (_folded(name),)).rowcount > 0
        )


def _folded(name: str) -> str:
    """Names that differ only in case or accents would look alike on an ASCII screen."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(c for c in letters if not unicodedata.combining(c) and c.isprintable())
