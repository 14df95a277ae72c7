"""Finding, reading and deleting stored rounds."""

from __future__ import annotations

import json
from contextlib import suppress
from sqlite3 import Connection
from typing import NamedTuple, Protocol, get_args, get_type_hints, runtime_checkable

from termgames.engine.game import Outcome, Result
from termgames.engine.options import Options, Values
from termgames.engine.record import MAX_MS, Record
from termgames.engine.spec import DAILY_EDITION, GameSpec
from termgames.errors import BadInput
from termgames.i18n import _, date
from termgames.store.database import BRIEF_TIMEOUT, Cell, Database, Parameters

FREE_PAUSES = 3  # A round may have these, and one more for each minute, without a mark.
_YEAR_3000 = 32_503_680_000  # Windows cannot show a later date.


_encode = json.JSONEncoder(sort_keys=True).encode


class TableKey(NamedTuple):
    """What names a score table."""

    game: str
    rules: int
    day: str | None
    settings: Values  # A key holds only the options that differ from their original values.

    @classmethod
    def of(
        cls, spec: GameSpec, options: Options, day: str | None = None, rules: int = 0
    ) -> TableKey:
        version = rules or spec.mode_of(options).rules_version
        settings = {"edition": DAILY_EDITION} if day else spec.table_settings(options)
        return cls(spec.name, version, day, settings)

    @classmethod
    def from_text(cls, text: str) -> TableKey:
        """Read a stored key. Raises ValueError if it has been damaged."""
        match json.loads(text):
            case [str(game), int(rules), str() | None as day, dict(settings)]:
                if day is None or day.count("-") == 2:
                    return cls(game, rules, day, settings)
        raise ValueError(text)

    @property
    def text(self) -> str:
        return _encode(self)

    @property
    def edition(self) -> int:
        """Which edition of the daily rounds a day's table is for."""
        edition = self.settings.get("edition")
        return edition if isinstance(edition, int) else 1

    def label(self, spec: GameSpec, printed: bool = False) -> str:
        """The table's name. The `printed` form stays as programs know it."""
        if self.day:
            label = _("Daily {day}", day=self.day if printed else date(self.day))
            is_current = printed or self.edition == DAILY_EDITION
            return label if is_current else _("{table} (old rules)", table=label)
        try:
            label = spec.describe(self.settings)
        except (TypeError, LookupError, AttributeError):  # The key was edited by hand.
            return json.dumps(self.settings)
        mode = spec.mode_of(self.settings)
        if printed:
            label = label or _("Standard")
        elif mode.course and mode.course.option.name not in self._unusual(spec):
            label = f"{label}, {mode.course.option.describe(mode.course.option.default)}"
        elif mode is spec.modes[0]:
            label = ", ".join(filter(None, (_(mode.label), label)))
        is_old = self.rules < mode.rules_version
        return _("{table} (old rules)", table=label) if is_old else label

    def _unusual(self, spec: GameSpec) -> list[str]:
        return [o.name for o in spec.options if self.settings.get(o.name, o.default) != o.default]


def open_series(sql: Connection, player: int, name: str, table_key: str, most: int) -> int | None:
    """The ID of the latest round of the player's series on a table, unless that is complete."""
    query = """SELECT id, games FROM rounds WHERE ranked AND player = ? AND name = ?
        AND table_key = ? ORDER BY sequence DESC LIMIT 1"""
    rows = sql.execute(query, (player, name, table_key)).fetchall()
    return next((id for id, games in rows if 0 < games < most), None)


def forfeit_game(sql: Connection, player: int, name: str, table_key: str, most: int) -> None:
    """Use up a game of a series for no points, so that a bad one cannot be dropped."""
    query = "UPDATE rounds SET games = games + 1 WHERE id = ?"
    sql.execute(query, (open_series(sql, player, name, table_key, most),))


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


NO_ID = 0  # A round has this until it is written.


class Listing(NamedTuple):
    """A stored round without its record."""

    id: int
    token: str
    name: str
    game: str
    kind: str
    table_key: str
    day: str | None
    seed: int
    saved: float
    score: int
    outcome: Outcome | None
    ranked: int
    assisted: int
    resumed: int
    pauses: int
    end_ms: int
    carried: int  # A round carries the total of the earlier rounds of its series.
    games: int  # The series has had this many games. A round outside a series has 0.
    rival: str  # A reply keeps the name of whoever sent the challenge.

    @property
    def total(self) -> int:
        """What its table ranks."""
        return self.score + self.carried

    @property
    def table(self) -> TableKey:
        return TableKey.from_text(self.table_key)

    @property
    def was_paused_often(self) -> bool:
        return self.pauses > FREE_PAUSES + self.end_ms // 60_000

    @property
    def remarks(self) -> list[str]:
        """What sets it apart from a round that was played straight through."""
        remarks = {
            _("assisted"): self.assisted,
            _("resumed"): self.resumed,
            _("often paused"): self.was_paused_often,
        }
        return [words for words, applies in remarks.items() if applies]


# Each column has its field's type. `isinstance` cannot test for one of a few words.
_KINDS = list((get_type_hints(Listing) | {"outcome": str | None}).values())


def select(database: Database, clauses: str, values: Parameters = ()) -> list[Listing]:
    query = f"SELECT {', '.join(Listing._fields)} FROM rounds {clauses}"
    return database.read_as(_checked, query, values)


def _checked(*row: Cell) -> Listing:
    """A listing from a row. Raises ValueError for a damaged one, as SQLite checks no types."""
    listing = Listing(*row)
    if not (
        all(map(isinstance, row, _KINDS))
        and 0 <= listing.saved < _YEAR_3000
        and listing.outcome in (None, *get_args(Outcome))
        and listing.table.day == listing.day
    ):
        raise ValueError(row)
    return listing


@runtime_checkable
class WaitingRound(Protocol):
    """A round in the database's queue, which a lock or a full disk has kept out so far."""

    @property
    def token(self) -> str: ...

    @property
    def player(self) -> int: ...

    @property
    def record(self) -> Record: ...

    def listing(self) -> Listing: ...


def waiting_rounds(database: Database) -> dict[str, WaitingRound]:
    """The rounds that wait to be written, by their tokens, the oldest first."""
    return {job.token: job for job in database.waiting.values() if isinstance(job, WaitingRound)}


def record_of(database: Database, listing: Listing) -> Record:
    """The round as it is now, which may be later than when it was listed."""
    if waiting := waiting_rounds(database).get(listing.token):
        return waiting.record
    query = """SELECT rules, options, CAST(log AS TEXT), end_ms, outcome, score, others, seat
        FROM rounds JOIN records ON round = id WHERE id = ?"""
    rows = database.read(query, (listing.id,))
    for rules, options, log, end, *own, others, seat in rows:
        try:
            others = json.loads(others)
            results = tuple(Result(*each) for each in (*others[:seat], own, *others[seat:]))
            options = json.loads(options)
            record = Record(listing.game, int(rules), options, listing.seed, log, end, results)
            if all(0 <= ms <= MAX_MS for ms in (end, *(each.ms for each in record.actions()))):
                return record
        except (TypeError, ValueError):
            pass
        raise BadInput(_("that round is damaged"))
    raise BadInput(_("that round is no longer stored"))


def ghost_of(database: Database, listing: Listing) -> Record | None:
    query = "SELECT ghost FROM records WHERE round = ? AND ghost NOTNULL"
    for (text,) in database.read(query, (listing.id,)):
        from msgspec import convert  # Loading msgspec is slow, and few rounds have a ghost.

        with suppress(TypeError, ValueError):
            ghost = convert(json.loads(text), Record)
            list(ghost.actions())
            return ghost
    return None


def seating_of(database: Database, listing: Listing) -> list[tuple[str, Outcome | None]]:
    """The name and the outcome of each other seat of a match. The computer has no name."""
    query = "SELECT options, others, seat FROM records WHERE round = ?"
    for options, others, seat in database.read(query, (listing.id,)):
        with suppress(TypeError, ValueError, LookupError, AttributeError):
            names = json.loads(options).get("names", [])
            names = [*names[:seat], *names[seat + 1 :]]
            results = enumerate(json.loads(others))
            return [(str(names[n]) if n < len(names) else "", each[0]) for n, each in results]
    return []


def challenge_of(database: Database, listing: Listing) -> str | None:
    query = "SELECT challenge FROM records WHERE round = ? AND challenge NOTNULL"
    return next(iter(database.read_as(str, query, (listing.id,))), None)


ALL = -1  # As a limit, SQLite takes this to mean none.
_MAX_ID = 2**63 - 1


def id_in(digits: str) -> int:
    """The ID that some digits give. One that is too long is one that no round has."""
    digits = digits.lstrip("0") or "0"
    return int(digits) if len(digits) < len(str(_MAX_ID)) else _MAX_ID


class Rounds:
    def __init__(self, database: Database, player: int | None) -> None:
        self._database = database
        self._player = player

    def unfinished(self, most: int = ALL, skip: int = 0) -> list[Listing]:
        """The latest first."""
        return self._newest(most, skip, unfinished=True)

    def finished(self, most: int = ALL, skip: int = 0) -> list[Listing]:
        """The latest first."""
        return self._newest(most, skip, unfinished=False)

    def count(self, unfinished: bool, most: int = ALL) -> int:
        query = """SELECT count(*) FROM (
            SELECT 1 FROM rounds WHERE player = ? AND (outcome IS NULL) = ? LIMIT ?)"""
        return sum(self._database.read_as(int, query, (self._player, unfinished, most)))

    def matches(self) -> list[Listing]:
        """The matches across terminals that were played out."""
        clauses = "INDEXED BY matches WHERE player = ? AND kind = 'match' AND outcome NOTNULL"
        found = select(self._database, clauses, (self._player,))
        return [each for each in found if not each.token.endswith("-cut")]

    def count_challenges(self) -> int:
        """How many challenges await the player's answer."""
        query = """SELECT (SELECT count(*) FROM rivals WHERE player = :player AND waiting NOTNULL)
            + (SELECT count(*) FROM inbox JOIN players ON players.id = sender
            WHERE recipient = :player AND NOT banned)"""
        return sum(self._database.read_as(int, query, {"player": self._player}))

    def replayable(self, round_id: int) -> Listing | None:
        """A finished round that is the player's own, or listed."""
        clauses = "WHERE id = ? AND outcome IS NOT NULL AND (listed OR player = ?)"
        found = select(self._database, clauses, (round_id, self._player))
        return found[0] if found else None

    def with_token(self, token: str) -> Listing | None:
        clauses = "WHERE token = ? AND player = ?"
        return next(iter(select(self._database, clauses, (token, self._player))), None)

    def like(self, game: str, seed: int, score: int) -> Listing | None:
        """The player's latest finished round with that seed and score."""
        clauses = """WHERE player = ? AND (outcome IS NULL) = 0 AND game = ?
            AND seed = ? AND score = ? AND kind != 'challenge' ORDER BY sequence DESC LIMIT 1"""
        values = self._player, game, seed, max(0, min(score, _MAX_ID))
        return next(iter(select(self._database, clauses, values)), None)

    def discard(self, listing: Listing, as_loss: bool, series: int) -> None:
        def job(sql: Connection) -> None:
            query = "DELETE FROM rounds WHERE id = ? AND player = ? AND outcome IS NULL"
            if sql.execute(query, (listing.id, self._player)).rowcount and as_loss:
                assert self._player
                count_round(sql, self._player, listing.game, won=False)
                forfeit_game(sql, self._player, listing.name, listing.table_key, series)

        self._database.write(("discard", listing.id), job, timeout=BRIEF_TIMEOUT)

    def set_skill(self, token: str, skill: int) -> None:
        query = "UPDATE rounds SET skill = ? WHERE token = ? AND ranked"
        self._database.write(
            ("skill", token), lambda sql: sql.execute(query, (skill, token)), timeout=BRIEF_TIMEOUT
        )

    def skill_of(self, listing: Listing) -> int | None:
        query = "SELECT skill FROM rounds WHERE id = ? AND skill NOTNULL"
        return next(iter(self._database.read_as(int, query, (listing.id,))), None)

    def remove_score(self, round_id: int) -> bool:
        query = "DELETE FROM rounds WHERE id = ? AND listed"
        values = (round_id,)

        def job(sql: Connection) -> bool:
            sql.execute("UPDATE dailies SET score = NULL WHERE first_round = ?", values)
            return sql.execute(query, values).rowcount > 0

        return self._database.write_now(job)

    def _newest(self, most: int, skip: int, unfinished: bool) -> list[Listing]:
        clauses = """WHERE player = ? AND (outcome IS NULL) = ?
            ORDER BY sequence DESC LIMIT ? OFFSET ?"""
        return select(self._database, clauses, (self._player, unfinished, most, skip))
