"""The players whom an arcade has enrolled from a class list."""

import json
import math
from collections.abc import Callable, Iterable
from contextlib import suppress
from sqlite3 import Connection
from typing import NamedTuple, TypeVar

from termgames.store.database import Database
from termgames.store.players import folded, guest_labels, looks, taken_looks

T = TypeVar("T")


class Enrolment(NamedTuple):
    """What the arcade knows of a student. Version 4 kept only the topic of their code."""

    player: int
    locked_name: str
    code_topic: str  # The student's code is made from this and the arcade's secret.
    unused_code: str  # The digest of a code that has yet to be typed.
    name: str = ""
    id: str = ""
    email: str = ""

    @property
    def folded_name(self) -> str:
        return folded(self.name) if self.name else self.code_topic.rpartition(" ")[0]


_QUERY = """SELECT id, players.name, topic.value, link_code, details.value FROM players
    JOIN settings AS topic ON topic.player = id AND topic.name = 'roster'
    LEFT JOIN settings AS details ON details.player = id AND details.name = 'student'
    ORDER BY id"""


def enrolments(database: Database) -> list[Enrolment]:
    return database.read_as(_enrolment, _QUERY)


def _enrolment(
    player: int, locked_name: str, topic: str, code: str | None, details: str | None
) -> Enrolment:
    known = Enrolment(player, str(locked_name), str(json.loads(topic)), code or "")
    if details is None:
        return known
    name, id, email = map(str, json.loads(details))
    return known._replace(name=name, id=id, email=email)


class Register:
    """Changes to the enrolments, within one transaction."""

    def __init__(self, sql: Connection, reserved: Iterable[str]) -> None:
        self._sql = sql
        self._taken = taken_looks(sql, reserved)
        self.enrolments: list[Enrolment] = []
        for row in sql.execute(_QUERY).fetchall():
            with suppress(TypeError, ValueError):  # A damaged row is nobody's.
                self.enrolments.append(_enrolment(*row))

    def add(self, short_names: Iterable[str], code_topic: str, code_digest: str) -> Enrolment:
        """Add a player, under the first of these names that is free."""
        name = next(each for each in short_names if self._taken.isdisjoint(looks(each)))
        self._taken |= looks(name)
        query = """INSERT INTO players (name, folded_name, name_locked, link_code, link_until)
            VALUES (?, ?, 1, ?, ?)"""
        player = self._sql.execute(query, (name, folded(name), code_digest, math.inf)).lastrowid
        assert player
        _set(self._sql, player, "roster", code_topic)
        return Enrolment(player, name, code_topic, code_digest)

    def describe(self, student: Enrolment) -> None:
        _set(self._sql, student.player, "student", [student.name, student.id, student.email])


def with_register(database: Database, change: Callable[[Register], T]) -> T:
    """Make changes to the enrolments, all or none. Raises Failure."""
    reserved = guest_labels()
    return database.write_now(lambda sql: change(Register(sql, reserved)))


def give_new_code(database: Database, player: int, topic: str, code_digest: str) -> None:
    """Take away a player's keys, so that only this code lets them in again."""

    def job(sql: Connection) -> None:
        sql.execute("DELETE FROM keys WHERE player = ?", (player,))
        query = "UPDATE players SET fingerprint = NULL, link_code = ?, link_until = ? WHERE id = ?"
        sql.execute(query, (code_digest, math.inf, player))
        query = "UPDATE settings SET value = ? WHERE player = ? AND name = 'roster'"
        sql.execute(query, (json.dumps(topic), player))

    database.write_now(job)


def _set(sql: Connection, player: int, name: str, value: object) -> None:
    query = "INSERT OR REPLACE INTO settings VALUES (?, ?, ?)"
    sql.execute(query, (player, name, json.dumps(value)))
