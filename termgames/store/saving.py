"""Writing a round down: checkpoints while it lasts, and its result once."""

import json
import time
from collections.abc import Callable
from enum import IntEnum
from sqlite3 import Connection
from typing import NamedTuple

from termgames.engine.record import Record
from termgames.engine.simulation import Simulation
from termgames.store import dailies
from termgames.store.database import Database
from termgames.store.rounds import NO_ID, Listing, TableKey, count_round, forfeit_game, open_series
from termgames.store.schema import OWNER
from termgames.store.scores import BEST_FIRST, count_match

# Keeping what one visitor stores within an arcade's limits. Only their own rounds ever go.
MOST_UNFINISHED = 50
MOST_BESTS = 200  # Personal bests are kept beyond the limit on finished rounds, up to this many.
MOST_LOG_BYTES = 16 * 2**20

_OWN = "FROM rounds AS old WHERE player = :player AND id != :keep"
_SAME_TABLE = "SELECT id FROM rounds WHERE player = :player AND table_key = old.table_key"
_IS_BEST = f"(shown OR id IN ({_SAME_TABLE} AND listed {BEST_FIRST} LIMIT 1))"
_SIZE = """SELECT length(CAST(log AS BLOB)) + length(options) + coalesce(length(ghost), 0)
    + coalesce(length(challenge), 0) FROM records WHERE round = id"""
# Bests go last, and those on a game's standard table last of all.
_DEAREST_FIRST = f"""ORDER BY {_IS_BEST} DESC, (day ISNULL AND table_key LIKE '%{{}}]') DESC,
    sequence DESC"""


def prune(sql: Connection, player: int, most: int, keep: int) -> None:
    """Delete what a player has over the limits, but never the round with the ID `keep`."""
    values = {"player": player, "keep": keep}
    [(is_finished,)] = sql.execute("SELECT outcome NOTNULL FROM rounds WHERE id = :keep", values)
    query = f"""SELECT id {_OWN} AND (outcome IS NULL) = 1
        ORDER BY kind = 'daily' DESC, sequence DESC"""
    room_for_unfinished = MOST_UNFINISHED if is_finished else MOST_UNFINISHED - 1
    doomed = sql.execute(query, values).fetchall()[room_for_unfinished:]
    finished_kept = int(is_finished)
    bytes_kept = 0
    query = (
        f"SELECT id, {_IS_BEST}, coalesce(({_SIZE}), 0), outcome NOTNULL {_OWN} {_DEAREST_FIRST}"
    )
    for round_id, is_best, size, finished in sql.execute(query, values).fetchall():
        limit = most + MOST_BESTS if is_best else most
        is_surplus = finished and finished_kept >= limit
        if is_surplus or bytes_kept + size > MOST_LOG_BYTES:
            doomed.append((round_id,))
        else:
            finished_kept += finished
            bytes_kept += size
    sql.executemany("DELETE FROM rounds WHERE id = ?", doomed)


class Visibility(IntEnum):
    """How public a finished round is."""

    PRIVATE = 0
    LISTED = 1  # `scores --json` lists it.
    RANKED = 2  # A table has it too.


class Receipt(NamedTuple):
    """What the store says once it has written a round."""

    id: int
    ranked: bool = False
    closed_elsewhere: bool = False  # Another terminal has finished or discarded the round.


class Save(NamedTuple):
    """A round at one moment, with all that the store keeps about it."""

    token: str  # The token names the round, also before it has an ID.
    record: Record
    kind: str
    table_key: str
    player: int
    name: str
    time: float
    max_rounds: int | None
    is_new: bool = True  # If it is not new, a missing row means that it was discarded.
    ghost: str | None = None  # A race keeps its ghost's record, as JSON.
    challenge: str | None = None  # A reply keeps the code that it answers.
    day: str | None = None
    resumed: bool = False
    pauses: int = 0
    assisted: bool = False
    winnable: bool = False
    tally: int | None = None
    given_up: bool = False
    visibility: Visibility = Visibility.PRIVATE  # The round gets this at most.
    retry_visibility: Visibility = Visibility.PRIVATE  # A later try at a daily round gets this.
    series: int = 1  # The table ranks the total of this many rounds in a row.
    rival: str = ""
    seat: int = 0
    replaces: str = ""  # The round with this token, if there is one, is deleted.
    won_against_people: bool | None = None  # Only a match between people has a value here.

    def hand_to(
        self,
        database: Database,
        done: Callable[[Receipt], object] | None = None,
        timeout: float = 0,
    ) -> None:
        """Have the round written. Once it is finished, it must survive a power cut."""
        database.write(self.token, self, done, timeout, is_durable=bool(self.record.outcome))

    def listing(self) -> Listing:
        """How it will be listed, if it is no second try."""
        record = self.record
        competes = self.visibility is Visibility.RANKED and not self.assisted
        return Listing(
            id=NO_ID,
            token=self.token,
            name=self.name,
            game=record.game,
            kind=self.kind,
            table_key=self.table_key,
            day=self.day,
            seed=record.seed,
            saved=self.time,
            score=record.score,
            outcome=record.outcome,
            ranked=bool(competes and record.outcome),
            assisted=self.assisted,
            resumed=self.resumed,
            pauses=self.pauses,
            end_ms=record.end,
            carried=0,
            games=0,
            rival=self.rival,
        )

    def __call__(self, sql: Connection) -> Receipt:
        if self.replaces:
            query = "DELETE FROM rounds WHERE token = ? AND player = ?"
            sql.execute(query, (self.replaces, self.player))
        stored = _find(sql, self.token) or (_insert(sql, self) if self.is_new else None)
        if stored is None or stored.finished:
            return Receipt(0, closed_elsewhere=True)
        if _is_behind(self.record, stored):
            return Receipt(stored.id)  # A terminal that was left behind must not undo progress.
        # A round played two ways in two terminals has had a look ahead.
        forked = not self.record.log.startswith(stored.log)
        if forked:
            dailies.spoil(sql, stored.id)
        save = self._replace(assisted=bool(self.assisted or stored.assisted or forked))
        _update(sql, stored.id, save)
        if save.record.outcome:
            receipt = _finish(sql, stored.id, save)
        else:
            receipt = Receipt(stored.id)
        if save.max_rounds is not None and (save.is_new or save.record.outcome):
            prune(sql, save.player, save.max_rounds, keep=stored.id)
        return receipt


def save_of(
    simulation: Simulation,
    *,
    token: str,
    kind: str,
    player: int,
    name: str,
    max_rounds: int | None,
    day: str | None = None,
) -> Save:
    """A round as it stands now. It is private, unless the caller gives it a visibility."""
    table = TableKey.of(simulation.spec, simulation.options, day, simulation.rules)
    return Save(
        token=token,
        record=simulation.record(),
        kind=kind,
        table_key=table.text,
        player=player,
        name=name,
        time=time.time(),
        max_rounds=max_rounds,
        day=day,
        assisted=simulation.game.assisted,
        winnable=simulation.mode.winnable,
        tally=simulation.game.tally,
        given_up=simulation.resigned,
    )


class _Stored(NamedTuple):
    id: int
    log: str = ""
    end: int = 0
    finished: bool = False
    assisted: bool = False


def _find(sql: Connection, token: str) -> _Stored | None:
    query = """SELECT id, CAST(log AS TEXT), CAST(end_ms AS INTEGER), outcome IS NOT NULL, assisted
        FROM rounds JOIN records ON round = id WHERE token = ?"""
    return next((_Stored(*row) for row in sql.execute(query, (token,)).fetchall()), None)


def _is_behind(record: Record, stored: _Stored) -> bool:
    reached = (len(record.log), record.end)
    stored_reached = (len(stored.log), stored.end)
    adds_nothing = stored.log.startswith(record.log) and reached <= stored_reached
    return adds_nothing and not record.outcome


def _insert(sql: Connection, save: Save) -> _Stored:
    record = save.record
    round_id = sql.execute(
        """INSERT INTO rounds
        (token, player, name, game, kind, table_key, day, seed, saved, sequence, rival)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        (
            save.token,
            save.player,
            save.name,
            record.game,
            save.kind,
            save.table_key,
            save.day,
            record.seed,
            save.time,
            _next_in_sequence(sql),
            save.rival,
        ),
    ).lastrowid
    assert round_id
    sql.execute(
        """INSERT INTO records (round, rules, options, log, ghost, challenge)
        VALUES (?, ?, ?, '', ?, ?)""",
        (round_id, record.rules, json.dumps(record.options), save.ghost, save.challenge),
    )
    if save.day and save.visibility is Visibility.RANKED:
        dailies.begin(sql, save.player, TableKey.from_text(save.table_key), round_id, save.time)
    return _Stored(round_id)


def _update(sql: Connection, round_id: int, save: Save) -> None:
    record = save.record
    others = list(save.record.results)
    outcome, score = others.pop(save.seat)
    sql.execute(
        """UPDATE rounds SET name = coalesce((SELECT name FROM players WHERE id = player), ?),
        saved = ?, sequence = ?, end_ms = ?, score = ?, outcome = ?,
        assisted = ?, resumed = resumed OR ?, pauses = max(pauses, ?) WHERE id = ?""",
        (
            save.name,
            save.time,
            _next_in_sequence(sql),
            record.end,
            score,
            outcome,
            save.assisted,
            save.resumed,
            save.pauses,
            round_id,
        ),
    )
    query = "UPDATE records SET log = ?, others = ?, seat = ? WHERE round = ?"
    sql.execute(query, (record.log, json.dumps(others), save.seat, round_id))


def _finish(sql: Connection, round_id: int, save: Save) -> Receipt:
    game = save.record.game
    visibility = save.visibility
    if save.day and visibility is Visibility.RANKED:
        if not dailies.is_first_try(sql, save.player, game, save.day, round_id):
            visibility = save.retry_visibility
        if not save.given_up:
            dailies.finish(sql, save.player, game, save.day)
    ranked = visibility is Visibility.RANKED and not save.assisted
    if save.series > 1 and ranked:
        _add_to_series(sql, round_id, save)
    elif save.series > 1 and visibility is Visibility.RANKED:
        forfeit_game(sql, save.player, save.name, save.table_key, save.series)
    query = "UPDATE rounds SET listed = ?, ranked = ? WHERE id = ?"
    sql.execute(query, (visibility >= Visibility.LISTED, ranked, round_id))
    if ranked:
        _put_on_table(sql, round_id, save)
    if visibility is Visibility.RANKED:
        # A hint must not be a way to keep a run of wins alive.
        has_won = ranked and save.record.outcome == "win"
        tally = save.tally if ranked else None
        count_round(sql, save.player, game, has_won if save.winnable else None, tally)
    if save.won_against_people is not None:
        count_match(sql, save.player, save.name, game, save.won_against_people)
    return Receipt(round_id, ranked)


def _add_to_series(sql: Connection, round_id: int, save: Save) -> None:
    """Make a round the next game of its series, whose row on the table it takes over."""
    last = open_series(sql, save.player, save.name, save.table_key, save.series)
    query = "SELECT score + carried, games FROM rounds WHERE id = ?"
    [(total, games)] = sql.execute(query, (last,)).fetchall() or [(0, 0)]
    query = "UPDATE rounds SET carried = ?, games = ? WHERE id = ?"
    sql.execute(query, (total, games + 1, round_id))
    sql.execute("UPDATE rounds SET shown = 0 WHERE id = ?", (last,))


def _put_on_table(sql: Connection, round_id: int, save: Save) -> None:
    """Give a round its row on its table.

    A visitor has one row there, for their best. This computer's owner has a row for each round.
    """
    query = "INSERT OR REPLACE INTO score_tables VALUES (?, ?, ?)"
    sql.execute(query, (save.table_key, save.record.game, save.time))
    dailies.set_score(sql, save.player, save.day, round_id, save.record.score)
    if save.player != OWNER:
        query = f"""SELECT id FROM rounds WHERE ranked AND player = ? AND table_key = ?
            {BEST_FIRST} LIMIT 2"""
        (round_id,), *beaten = sql.execute(query, (save.player, save.table_key)).fetchall()
        sql.executemany("UPDATE rounds SET shown = 0 WHERE id = ?", beaten)
    sql.execute("UPDATE rounds SET shown = 1 WHERE id = ?", (round_id,))


def _next_in_sequence(sql: Connection) -> int:
    """The next number of the counter that orders rounds.

    A clock would not do, as it can be set back.
    """
    sql.execute("UPDATE host SET sequence = sequence + 1")
    return int(sql.execute("SELECT coalesce(max(sequence), 0) FROM host").fetchone()[0])
