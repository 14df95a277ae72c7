"""Who plays: the owner of this computer, or a visitor to an arcade, known by their keys."""

import time
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from sqlite3 import Connection
from typing import NamedTuple

from termgames.errors import BadInput
from termgames.i18n import N_, _, in_every_language
from termgames.store.database import Database
from termgames.store.schema import OWNER
from termgames.text import fit, width

MAX_NAME = 16
MAX_NAME_LETTERS = 2 * MAX_NAME  # Vowel marks take no column.
# Catalan and Japanese names have dots, and Persian and Indian ones have joiners.
_SIGNS = " .-_'·・་׳\u200c\u200d"


def clean_name(text: str) -> str:
    """A name in its normal form. Raises BadInput unless it is fit for other people's screens."""
    name = " ".join(unicodedata.normalize("NFKC", text).replace("’", "'").split())
    if not 0 < width(name) <= MAX_NAME or len(name) > MAX_NAME_LETTERS:
        raise BadInput(_("a name has 1 to {most} characters", most=MAX_NAME))
    if is_mark(name[0]) or not all(c.isalnum() or is_mark(c) or c in _SIGNS for c in name):
        raise BadInput(_("a name has only letters, digits, spaces and . - _ '"))
    return name


def folded(name: str) -> str:
    """A name without case or accents, which is how it would look on an ASCII screen."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(c for c in letters if not unicodedata.combining(c) and c.isprintable())


@lru_cache(maxsize=2048)
def looks(name: str) -> set[str]:
    """The ways in which a name can be read. Two names look alike if they have one in common."""
    letters = unicodedata.normalize("NFKD", name)
    readings = (
        letters,
        "".join(map(_latin_twin, letters)),
        "".join(map(_latin_twin, letters.casefold())),
        "".join(char if char == "I" else _latin_twin(char) for char in letters),
    )
    return {reading.strip(_SIGNS) or reading for reading in map(folded, readings)}


@cache
def _latin_twin(char: str) -> str:
    """The Latin letter that Unicode says a character can pass for, or else the character."""
    from confusable_homoglyphs.confusables import is_confusable  # The tables are slow to load.

    found = [] if "a" <= char <= "z" else is_confusable(char, greedy=True) or []
    twins = (twin["c"] for each in found for twin in each["homoglyphs"])
    return next((twin for twin in twins if twin.isascii() and twin.isalpha()), char)


def is_mark(char: str) -> bool:
    return unicodedata.category(char) in ("Mn", "Mc")


MOST_KEYS = 10
_COLUMNS = "id, name, players.fingerprint, banned"


class Player(NamedTuple):
    id: int
    name: str
    fingerprint: str  # A player may have several keys, and is listed with the first.
    banned: bool = False


def _player(id: int, name: str, fingerprint: str | None, banned: int) -> Player:
    return Player(id, str(name), str(fingerprint or "-"), bool(banned))


class Players:
    """An arcade's players. A change that is refused raises BadInput."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[Player]:
        query = f"SELECT {_COLUMNS} FROM players WHERE id != ? ORDER BY folded_name"
        return self._database.read_as(_player, query, (OWNER,))

    def with_key(self, fingerprint: str) -> Player | None:
        query = (
            f"SELECT {_COLUMNS} FROM players JOIN keys ON player = id WHERE keys.fingerprint = ?"
        )
        return next(iter(self._database.read_as(_player, query, (fingerprint,))), None)

    def called(self, name: str) -> Player:
        query = f"SELECT {_COLUMNS} FROM players WHERE folded_name = ?"
        for player in self._database.read_as(_player, query, (folded(name),)):
            return player
        raise BadInput(_("there is no player called '{name}'", name=fit(name, 40)))

    def register(self, fingerprint: str, name: str, origin: str = "") -> None:
        """Add a player. `origin` is a hash of the address that they came from."""
        reserved = guest_labels()

        def job(sql: Connection) -> None:
            _check_free(sql, name, reserved)
            if sql.execute("SELECT 1 FROM keys WHERE fingerprint = ?", (fingerprint,)).fetchall():
                return  # Another of their connections was first.
            query = "INSERT INTO players (name, folded_name, fingerprint) VALUES (?, ?, ?)"
            player = sql.execute(query, (name, folded(name), fingerprint)).lastrowid
            _add_key(sql, player, fingerprint)
            sql.execute("DELETE FROM arrivals WHERE time < ?", (time.time() - 3600,))
            sql.execute("INSERT INTO arrivals VALUES (?, ?)", (time.time(), origin))

        self._database.write_now(job)

    def arrivals(self, origin: str) -> tuple[int, int]:
        """How many players joined in the last hour: from that origin, and from anywhere."""
        query = "SELECT total(origin = ?), count(*) FROM arrivals WHERE time BETWEEN ? AND ?"
        rows = self._database.read(query, (origin, time.time() - 3600, time.time()))
        return (int(rows[0][0]), rows[0][1]) if rows else (0, 0)

    def rename(self, player: Player, name: str, by_order: bool = False) -> None:
        """Rename a player. An administrator's order locks the new name, and retires the old one."""
        reserved = guest_labels()

        def job(sql: Connection) -> None:
            if by_order:
                sql.execute("DELETE FROM retired_names WHERE name = ?", (name,))
            elif sql.execute(
                "SELECT 1 FROM players WHERE id = ? AND name_locked", (player.id,)
            ).fetchall():
                raise BadInput(_("the administrator has locked your name"))
            if name != player.name:
                _check_free(sql, name, reserved, player.id)
            if by_order and looks(name).isdisjoint(looks(player.name)):
                sql.execute("INSERT OR IGNORE INTO retired_names VALUES (?)", (player.name,))
            query = "UPDATE players SET name = ?, folded_name = ?, name_locked = ? WHERE id = ?"
            sql.execute(query, (name, folded(name), by_order, player.id))
            sql.execute("UPDATE rounds SET name = ? WHERE player = ?", (name, player.id))

        self._database.write_now(job)

    def ban(self, player: Player, banned: bool) -> None:
        self._run("UPDATE players SET banned = ?, link_code = NULL WHERE id = ?", banned, player.id)

    def remove(self, player: Player) -> None:
        """Delete a player, with their rounds and settings."""
        self._run("DELETE FROM players WHERE id = ?", player.id)

    def add_key(self, player: Player, fingerprint: str) -> None:
        self._database.write_now(lambda sql: _add_key(sql, player.id, fingerprint))

    def offer_link(self, player: Player, code: str, seconds: int) -> None:
        query = "UPDATE players SET link_code = ?, link_until = ? WHERE id = ? AND NOT banned"
        self._run(query, code, time.time() + seconds, player.id)

    def take_link(self, code: str, fingerprint: str) -> None:
        def job(sql: Connection) -> None:
            query = "SELECT id FROM players WHERE link_code = ? AND link_until > ?"
            if not (found := sql.execute(query, (code, time.time())).fetchone()):
                raise BadInput(_("that code is wrong, used or too old"))
            _add_key(sql, found[0], fingerprint)
            sql.execute("UPDATE players SET link_code = NULL WHERE id = ?", found)

        self._database.write_now(job)

    def _run(self, statement: str, *values: object) -> None:
        self._database.write_now(lambda sql: sql.execute(statement, values))


def _add_key(sql: Connection, player: int | None, fingerprint: str) -> None:
    query = "SELECT id, name FROM players JOIN keys ON player = id WHERE keys.fingerprint = ?"
    for owner, name in sql.execute(query, (fingerprint,)).fetchall():
        if owner != player:
            raise BadInput(_("that key is {name}'s", name=name))
        return
    if len(sql.execute("SELECT 1 FROM keys WHERE player = ?", (player,)).fetchall()) >= MOST_KEYS:
        raise BadInput(_("a player has {most} keys at most", most=MOST_KEYS))
    sql.execute("INSERT INTO keys VALUES (?, ?)", (fingerprint, player))
    query = "UPDATE players SET fingerprint = ? WHERE id = ? AND fingerprint IS NULL"
    sql.execute(query, (fingerprint, player))  # A student of a roster had no key until now.


def guest_labels() -> list[str]:
    """The word "Guest" in every language. Call it before taking the database's lock."""
    looks("Guest")  # The table of look-alike letters is slow to load too.
    return in_every_language(N_("Guest"))


def taken_looks(sql: Connection, reserved: Iterable[str], own_id: int = OWNER) -> set[str]:
    """Every way to read a name that is not free."""
    query = "SELECT name FROM players WHERE id NOT IN (?, ?) UNION SELECT name FROM retired_names"
    taken = [str(other) for (other,) in sql.execute(query, (OWNER, own_id))]
    return {reading for name in (*taken, *reserved) for reading in looks(name)}


def _check_free(sql: Connection, name: str, reserved: list[str], own_id: int = OWNER) -> None:
    if looks(name) & taken_looks(sql, reserved, own_id):
        raise BadInput(_("that name is taken, or looks like one that is"))
