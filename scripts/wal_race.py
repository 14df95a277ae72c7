"""Show SQLite's WAL race, and that our writer is free of it: python -m scripts.wal_race

Up to SQLite 3.51.2, a checkpoint that overlaps another connection's commit can drop later commits.
The window is tiny, so one process widens it: it maps a large database, which SQLite then has to
unmap inside the window. The run is made without the side lock and with it. It exits 1 if a
commit is lost with the lock.
"""

import multiprocessing
import random
import sqlite3
import sys
import tempfile
import time
from contextlib import closing, nullcontext, suppress
from functools import partial

from scripts.scale import parser_for, size
from termgames.errors import Failure
from termgames.store import database
from termgames.store import database as writer
from termgames.store.connection import retrying, write_lock

SECONDS = size(10, 1)
CONTENT = b"x" * 5000
CHECKPOINT = "PRAGMA wal_checkpoint(PASSIVE)"


def locking(is_locked):
    database.write_lock = writer.write_lock = write_lock if is_locked else nullcontext
    return writer.write_lock


def checkpoint(sql, path, lock):
    """Copy the WAL into the database, as any game does when it exits or the WAL is full."""
    with lock(path):
        sql.execute(CHECKPOINT).fetchall()


def checkpoint_on_cue(path, is_locked, pipe):
    lock = locking(is_locked)
    with pipe, closing(sqlite3.connect(path)) as sql, suppress(sqlite3.Error, EOFError, OSError):
        sql.execute("PRAGMA mmap_size = 1000000000")
        while True:
            sql.execute("SELECT sum(length(CAST(bytes AS TEXT))) FROM ballast").fetchall()
            pipe.send("ready")
            pipe.recv()
            pipe.send("starting")
            retrying(partial(checkpoint, sql, path, lock), 10)


def commit_often(store, lock, pipe):
    """Commit through the game's own writer, also just as the other checkpoints. Returns a count."""
    count = 0
    end = time.monotonic() + SECONDS

    def commit(times):
        nonlocal count
        for _time in range(times):
            store.write_now(lambda sql: sql.execute("INSERT INTO commits VALUES (?)", [CONTENT]))
            count += 1

    with pipe, suppress(Failure, sqlite3.Error, EOFError):
        while time.monotonic() < end:
            pipe.recv()
            commit(10)
            checkpoint(store.connect(), store.path, lock)
            commit(2)
            checkpoint(store.connect(), store.path, lock)
            pipe.send("go")
            pipe.recv()
            time.sleep(random.uniform(0, 0.002))
            commit(1)
    return count


def run(is_locked):
    with tempfile.TemporaryDirectory() as home:
        lock = locking(is_locked)
        store = database.Database(home)
        store.prepare()
        ballast = """CREATE TABLE ballast AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL
            SELECT i + 1 FROM n WHERE i < 50000) SELECT zeroblob(3900) AS bytes FROM n"""
        store.write_now(lambda sql: (sql.execute(ballast), sql.execute("CREATE TABLE commits (x)")))
        store.close()  # The connection that made the file has yet to learn that it uses WAL.
        context = multiprocessing.get_context("spawn")
        own_end, others_end = context.Pipe()
        other = context.Process(target=checkpoint_on_cue, args=(store.path, is_locked, others_end))
        other.start()
        others_end.close()
        made = commit_often(store, lock, own_end)
        other.join()
        store.close()
        try:
            with closing(sqlite3.connect(store.path)) as sql:
                [(kept,)] = sql.execute("SELECT count(*) FROM commits WHERE x = ?", [CONTENT])
                is_whole = sql.execute("PRAGMA quick_check(1)").fetchall() == [("ok",)]
        except sqlite3.DatabaseError:
            kept = "?"
            is_whole = False
    state = "whole" if is_whole else "damaged"
    print(f"{'With' if is_locked else 'Without'} the lock: {kept} commits of {made}, {state}")
    return is_whole and kept == made


if __name__ == "__main__":
    parser_for(__doc__).parse_args()
    print("SQLite", sqlite3.sqlite_version)
    run(is_locked=False)
    sys.exit(not run(is_locked=True))
