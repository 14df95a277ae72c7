"""The tally between two people, and the challenges that wait for an arcade's players."""

from sqlite3 import Connection
from typing import NamedTuple

from termgames.errors import BadInput
from termgames.i18n import _
from termgames.store.database import BRIEF_TIMEOUT, Database
from termgames.store.settings import CHALLENGES

MOST_WAITING = 20
MOST_FROM_ONE = 3
MOST_SENDERS = 200
MOST_RESULTS = 2000  # A player's tallies are made of this many of their latest results.


class Letter(NamedTuple):
    """A challenge that waits for a player."""

    id: int
    sender: str
    game: str
    code: str


class Sender(NamedTuple):
    """Somebody whose signed code the player has opened."""

    key: str
    name: str
    game: str
    waiting: str | None  # The sender's latest code waits here, until it has been answered.


class ChallengeResult(NamedTuple):
    player: int
    name: str
    rival: str
    board: str
    outcome: str

    def __call__(self, sql: Connection) -> None:
        sql.execute("INSERT OR IGNORE INTO rivalries VALUES (?, ?, ?, ?, ?)", self)
        query = """DELETE FROM rivalries WHERE rowid IN (SELECT rowid FROM rivalries
            WHERE player = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)"""
        sql.execute(query, (self.player, MOST_RESULTS))


class Challenges:
    def __init__(self, database: Database, player: int | None) -> None:
        self._database = database
        self._player = player

    def count(self, name: str, rival: str, board: str, outcome: str) -> None:
        """Add a result to a tally. Only the first on each board counts."""

        if self._player is not None and (rival, board) not in self._database.waiting:
            result = ChallengeResult(self._player, name, rival, board, outcome)
            self._database.write((rival, board), result, timeout=BRIEF_TIMEOUT, is_durable=True)

    def has_counted(self, name: str, rival: str, board: str) -> bool:
        query = "SELECT 1 FROM rivalries WHERE player = ? AND name = ? AND rival = ? AND board = ?"
        return bool(self._database.read(query, (self._player, name, rival, board)))

    def tally(self, name: str, rival: str) -> tuple[int, int]:
        """The challenges that the player has won against a rival, and those lost."""
        query = """SELECT total(outcome = 'win'), total(outcome = 'loss') FROM rivalries
            WHERE player = ? AND name = ? AND rival = ?"""
        [(won, lost)] = self._database.read(query, (self._player, name, rival)) or [(0, 0)]
        return int(won), int(lost)

    def tallies(self, name: str) -> dict[str, tuple[int, int]]:
        """The tally against every rival."""
        query = "SELECT DISTINCT rival FROM rivalries WHERE player = ? AND name = ?"
        rivals = self._database.read_as(str, query, (self._player, name))
        return {rival: self.tally(name, rival) for rival in rivals}

    def note_sender(self, sender: Sender) -> None:
        def job(sql: Connection) -> None:
            sql.execute("INSERT OR REPLACE INTO rivals VALUES (?, ?, ?, ?, ?)", (player, *sender))
            query = """DELETE FROM rivals WHERE rowid IN (SELECT rowid FROM rivals
                WHERE player = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)"""
            sql.execute(query, (player, MOST_SENDERS))

        if (player := self._player) is not None:
            self._database.write(("sender", sender.key), job, timeout=BRIEF_TIMEOUT)

    def senders(self) -> list[Sender]:
        """The latest first."""
        query = """SELECT CAST(key AS TEXT), CAST(name AS TEXT), CAST(game AS TEXT),
            CAST(waiting AS TEXT) FROM rivals WHERE player = ? ORDER BY rowid DESC"""
        return self._database.read_as(Sender, query, (self._player,))

    def waiting(self) -> list[Letter]:
        query = """SELECT inbox.id, name, game, code FROM inbox JOIN players ON players.id = sender
            WHERE recipient = ? AND NOT banned ORDER BY inbox.id"""
        return self._database.read_as(
            lambda id, *texts: Letter(id, *map(str, texts)), query, (self._player,)
        )

    def send(self, recipient: int, game: str, code: str) -> None:
        """Leave a challenge for another player. Raises BadInput if it is refused."""

        def job(sql: Connection) -> None:
            query = "SELECT 1 FROM settings WHERE player = ? AND name = ? AND value = 'false'"
            if sql.execute(query, (recipient, CHALLENGES.name)).fetchall():
                raise BadInput(_("that player takes no challenges"))
            query = "SELECT count(*), total(sender = ?) FROM inbox WHERE recipient = ?"
            waiting, own = sql.execute(query, (self._player, recipient)).fetchone()
            if waiting >= MOST_WAITING or own >= MOST_FROM_ONE:
                raise BadInput(_("that player has enough challenges waiting"))
            query = "INSERT INTO inbox (recipient, sender, game, code) VALUES (?, ?, ?, ?)"
            sql.execute(query, (recipient, self._player, game, code))

        self._database.write_now(job)

    def remove(self, letter: Letter) -> None:
        query = "DELETE FROM inbox WHERE id = ? AND recipient = ?"
        values = letter.id, self._player
        self._database.write(letter, lambda sql: sql.execute(query, values), timeout=BRIEF_TIMEOUT)
