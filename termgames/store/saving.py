"""Writing a round down: checkpoints while it lasts, and its score once."""

import json
from sqlite3 import Connection
from typing import NamedTuple

from termgames.record import Record
from termgames.store.scores import BEST_FIRST
from termgames.store.tables import TABLE_ROWS, Table


class Save(NamedTuple):
    """A round at one moment, with all that the store keeps about it."""

    record: Record
    table: Table
    player: int
    name: str
    time: float
    seed_chosen: bool
    resumed: bool
    assisted: bool
    tally: int | None
    ranked: bool
    first_try_only: bool
    max_rounds: int | None


class Receipt(NamedTuple):
    id: int
    ranked: bool = False
    closed_elsewhere: bool = False  # finished or discarded in another terminal


def write(sql: Connection, round_id: int | None, save: Save) -> Receipt:
    record = save.record
    round_id = round_id or _insert(sql, save)
    stored = sql.execute(
        """SELECT log, end_ms FROM rounds JOIN records ON round = id
        WHERE id = ? AND outcome IS NULL""",
        (round_id,),
    ).fetchone()
    if stored is None:
        return Receipt(round_id, closed_elsewhere=True)
    log, end_ms = stored
    behind = log.startswith(record.log) and (len(record.log), record.end) <= (len(log), end_ms)
    if behind and not record.outcome:
        return Receipt(round_id)  # a terminal that was left behind must not undo progress
    # A round played two ways in two terminals has had a look ahead.
    forked = not record.log.startswith(log)
    if forked:
        sql.execute("UPDATE dailies SET first_round = NULL WHERE first_round = ?", (round_id,))
    assisted = save.assisted or forked
    ranked = bool(record.outcome) and save.ranked and _is_allowed_try(sql, round_id, save)
    sql.execute(
        """UPDATE rounds SET name = ?, saved = ?, end_ms = ?, score = ?, outcome = ?, ranked = ?,
        assisted = assisted OR ?, resumed = resumed OR ? WHERE id = ?""",
        (save.name, save.time, record.end, record.score, record.outcome, ranked,
         assisted, save.resumed, round_id),
    )  # fmt: skip
    sql.execute("UPDATE records SET log = ? WHERE round = ?", (record.log, round_id))
    if ranked:
        _count(sql, save)
    if record.outcome:
        _finish(sql, save)
    return Receipt(round_id, ranked)


def _insert(sql: Connection, save: Save) -> int:
    record, day = save.record, save.table.day
    round_id = sql.execute(
        """INSERT INTO rounds (player, name, game, table_key, day, seed, seed_chosen, saved)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?)""",
        (save.player, save.name, record.game, save.table.key, day, record.seed,
         save.seed_chosen, save.time),
    ).lastrowid  # fmt: skip
    assert round_id
    options = json.dumps(record.options)
    sql.execute("INSERT INTO records VALUES (?, ?, ?, '')", (round_id, record.rules, options))
    if day:
        query = "INSERT OR IGNORE INTO dailies (player, game, day, first_round) VALUES (?, ?, ?, ?)"
        sql.execute(query, (save.player, record.game, day, round_id))
    return round_id


def _is_allowed_try(sql: Connection, round_id: int, save: Save) -> bool:
    if not (save.table.day and save.first_try_only):
        return True
    query = "SELECT first_round FROM dailies WHERE player = ? AND game = ? AND day = ?"
    first = sql.execute(query, (save.player, save.record.game, save.table.day)).fetchone()
    return bool(first == (round_id,))


def _count(sql: Connection, save: Save) -> None:
    game = save.record.game
    values = {"player": save.player, "game": game, "won": save.record.outcome == "win"}
    sql.execute(
        "INSERT OR REPLACE INTO score_tables VALUES (?, ?, ?)", (save.table.key, game, save.time)
    )
    sql.execute("INSERT OR IGNORE INTO statistics (player, game) VALUES (:player, :game)", values)
    sql.execute(
        """UPDATE statistics SET rounds = rounds + 1, wins = wins + :won,
        streak = (streak + 1) * :won, best_streak = max(best_streak, (streak + 1) * :won)
        WHERE player = :player AND game = :game""",
        values,
    )
    if save.tally is not None:
        sql.execute(
            """INSERT INTO tallies VALUES (?, ?, ?, 1)
            ON CONFLICT (player, game, tally) DO UPDATE SET rounds = rounds + 1""",
            (save.player, game, save.tally),
        )


def _finish(sql: Connection, save: Save) -> None:
    query = "UPDATE dailies SET finished = 1 WHERE player = ? AND game = ? AND day = ?"
    sql.execute(query, (save.player, save.record.game, save.table.day))
    if save.max_rounds is not None:
        _prune(sql, save.player, save.max_rounds)


def _prune(sql: Connection, player: int, most: int) -> None:
    """Drop the oldest finished rounds, but not the newest, a listed one or a personal best."""
    finished = "FROM rounds AS old WHERE player = :player AND (outcome IS NULL) = 0"
    (count,) = sql.execute(f"SELECT count(*) {finished}", {"player": player}).fetchone()
    rivals = "SELECT id FROM rounds WHERE ranked AND table_key = old.table_key"
    sql.execute(
        f"""DELETE FROM rounds WHERE id IN (
            SELECT id {finished}
            AND id != (SELECT id {finished} ORDER BY saved DESC LIMIT 1)
            AND id NOT IN ({rivals} {BEST_FIRST} LIMIT {TABLE_ROWS})
            AND id NOT IN ({rivals} AND player = :player {BEST_FIRST} LIMIT 1)
            ORDER BY saved LIMIT :excess
        )""",
        {"player": player, "excess": max(0, count - most)},
    )
