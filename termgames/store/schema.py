"""The database's layout. docs/contributors.md explains it."""

OWNER = 1  # Outside an arcade, whoever plays has this ID.

# Every version has these tables, which tell it from another program's database.
TABLES = frozenset({
    "host", "players", "settings", "score_tables", "rounds", "records", "statistics", "tallies",
    "dailies",
})  # fmt: skip

# From version 2 on, the table of rounds has these indexes and this trigger.
_ON_ROUNDS = (
    "CREATE INDEX tokens ON rounds (token)",
    "CREATE INDEX history ON rounds (player, outcome IS NULL, sequence)",
    "CREATE INDEX ranking ON rounds (table_key, score DESC, sequence) WHERE shown",
    "CREATE INDEX bests ON rounds (player, table_key, score DESC, sequence) WHERE ranked",
    "CREATE INDEX feats ON rounds (player, table_key, score DESC, sequence) WHERE listed",
    "CREATE INDEX days ON rounds (player, day) WHERE day NOTNULL",
    "CREATE INDEX skills ON rounds (player, game, sequence) WHERE skill NOTNULL",
    """CREATE TRIGGER leave_table AFTER DELETE ON rounds WHEN old.shown BEGIN
        UPDATE rounds SET shown = 1 WHERE id = (
            SELECT id FROM rounds WHERE ranked AND player = old.player
            AND table_key = old.table_key ORDER BY score DESC, sequence LIMIT 1
        );
        DELETE FROM score_tables WHERE key = old.table_key
        AND NOT EXISTS (SELECT 1 FROM rounds WHERE shown AND table_key = old.table_key);
    END""",
)
# From version 4 on, a table ranks a round's score plus what it carries from its series.
_ON_ROUNDS_4 = tuple(each.replace("score DESC", "score + carried DESC") for each in _ON_ROUNDS)
# Entry N takes a database from version N to N + 1. What a released entry does never changes.
MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        "CREATE TABLE host (salt BLOB NOT NULL)",
        "INSERT INTO host VALUES (randomblob(16))",
        """CREATE TABLE players (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            fingerprint TEXT UNIQUE,
            name TEXT,
            folded_name TEXT UNIQUE
        )""",
        "INSERT INTO players (id) VALUES (1)",
        """CREATE TABLE settings (
            player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
            name TEXT NOT NULL,
            value TEXT NOT NULL,
            PRIMARY KEY (player, name)
        )""",
        """CREATE TABLE score_tables (
            key TEXT PRIMARY KEY,
            game TEXT NOT NULL,
            played REAL NOT NULL
        )""",
        "CREATE INDEX recent_tables ON score_tables (game, played)",
        """CREATE TABLE rounds (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
            name TEXT NOT NULL,
            game TEXT NOT NULL,
            table_key TEXT NOT NULL,
            day TEXT,
            seed INTEGER NOT NULL,
            seed_chosen INTEGER NOT NULL,
            saved REAL NOT NULL,
            end_ms INTEGER NOT NULL DEFAULT 0,
            score INTEGER NOT NULL DEFAULT 0,
            outcome TEXT,
            ranked INTEGER NOT NULL DEFAULT 0,
            assisted INTEGER NOT NULL DEFAULT 0,
            resumed INTEGER NOT NULL DEFAULT 0
        )""",
        "CREATE INDEX history ON rounds (player, outcome IS NULL, saved)",
        "CREATE INDEX ranking ON rounds (table_key, score DESC, saved) WHERE ranked",
        "CREATE INDEX bests ON rounds (player, table_key, score DESC, saved) WHERE ranked",
        """CREATE TABLE records (
            round INTEGER PRIMARY KEY REFERENCES rounds ON DELETE CASCADE,
            rules INTEGER NOT NULL,
            options TEXT NOT NULL,
            log TEXT NOT NULL
        )""",
        """CREATE TABLE statistics (
            player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
            game TEXT NOT NULL,
            rounds INTEGER NOT NULL DEFAULT 0,
            wins INTEGER NOT NULL DEFAULT 0,
            streak INTEGER NOT NULL DEFAULT 0,
            best_streak INTEGER NOT NULL DEFAULT 0,
            PRIMARY KEY (player, game)
        )""",
        """CREATE TABLE tallies (
            player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
            game TEXT NOT NULL,
            tally INTEGER NOT NULL,
            rounds INTEGER NOT NULL,
            PRIMARY KEY (player, game, tally)
        )""",
        """CREATE TABLE dailies (
            player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
            game TEXT NOT NULL,
            day TEXT NOT NULL,
            first_round INTEGER,
            finished INTEGER NOT NULL DEFAULT 0,
            PRIMARY KEY (player, game, day)
        )""",
    ),
    (
        "ALTER TABLE host ADD COLUMN sequence INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE records ADD COLUMN others TEXT NOT NULL DEFAULT '[]'",
        "ALTER TABLE records ADD COLUMN ghost TEXT",
        "ALTER TABLE records ADD COLUMN seat INTEGER NOT NULL DEFAULT 0",
        """CREATE TABLE wins (
            player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
            game TEXT NOT NULL,
            alias TEXT NOT NULL,
            wins INTEGER NOT NULL DEFAULT 0,
            matches INTEGER NOT NULL DEFAULT 0,
            PRIMARY KEY (player, game, alias)
        )""",
        "ALTER TABLE rounds ADD COLUMN token TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE rounds ADD COLUMN kind TEXT NOT NULL DEFAULT 'free'",
        "ALTER TABLE rounds ADD COLUMN listed INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE rounds ADD COLUMN sequence INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE rounds ADD COLUMN skill INTEGER",
        """UPDATE rounds SET token = hex(randomblob(12)), listed = ranked,
            sequence = CAST(saved * 1000 AS INTEGER),
            kind = CASE WHEN day NOTNULL THEN 'daily' WHEN seed_chosen THEN 'seeded' ELSE 'free' END
        """,
        "UPDATE host SET sequence = (SELECT coalesce(max(sequence), 0) FROM rounds)",
        "ALTER TABLE rounds ADD COLUMN shown INTEGER NOT NULL DEFAULT 0",
        """UPDATE rounds SET shown = 1 WHERE ranked AND (player = 1 OR id = (
            SELECT id FROM rounds AS own WHERE ranked AND player = rounds.player
            AND table_key = rounds.table_key ORDER BY score DESC, saved LIMIT 1
        ))""",
        "ALTER TABLE dailies ADD COLUMN score INTEGER",
        "UPDATE dailies SET score = (SELECT score FROM rounds WHERE id = first_round AND ranked)",
        "ALTER TABLE players ADD COLUMN name_locked INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE players ADD COLUMN banned INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE players ADD COLUMN link_code TEXT",
        "ALTER TABLE players ADD COLUMN link_until REAL",
        """CREATE TABLE keys (
            fingerprint TEXT PRIMARY KEY,
            player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE
        )""",
        "INSERT INTO keys SELECT fingerprint, id FROM players WHERE fingerprint NOTNULL",
        "CREATE TABLE retired_names (name TEXT PRIMARY KEY)",
        "CREATE TABLE arrivals (time REAL NOT NULL, origin TEXT NOT NULL)",
        "DROP INDEX history",
        "DROP INDEX ranking",
        "DROP INDEX bests",
        "CREATE INDEX calendar ON dailies (player, day)",
        "CREATE INDEX league ON dailies (day)",
        "DELETE FROM score_tables WHERE key NOT IN (SELECT table_key FROM rounds WHERE ranked)",
        *_ON_ROUNDS,
    ),
    (
        "ALTER TABLE rounds ADD COLUMN pauses INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE records ADD COLUMN challenge TEXT",
        """CREATE TABLE rivalries (
            player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
            name TEXT NOT NULL,
            rival TEXT NOT NULL,
            board TEXT NOT NULL,
            outcome TEXT NOT NULL,
            PRIMARY KEY (player, name, rival, board)
        )""",
        """CREATE TABLE inbox (
            id INTEGER PRIMARY KEY,
            recipient INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
            sender INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
            game TEXT NOT NULL,
            code TEXT NOT NULL
        )""",
        "CREATE INDEX waiting ON inbox (recipient)",
        # Version 1.0, if it was running during an upgrade, ranked rounds without listing them.
        """UPDATE dailies SET score = (SELECT score FROM rounds WHERE id = first_round)
            WHERE first_round IN (SELECT id FROM rounds WHERE ranked AND NOT listed)""",
        """UPDATE rounds SET shown = (player = 1 OR id = (
            SELECT id FROM rounds AS own WHERE ranked AND player = rounds.player
            AND table_key = rounds.table_key ORDER BY score DESC, sequence LIMIT 1
        )), listed = 1 WHERE ranked AND player IN (
            SELECT player FROM rounds WHERE ranked AND NOT listed
        )""",
        "INSERT OR IGNORE INTO keys SELECT fingerprint, id FROM players WHERE fingerprint NOTNULL",
    ),
    # The table is made anew without `seed_chosen`, as only SQLite 3.35 can drop a column.
    (
        """CREATE TABLE new_rounds (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            token TEXT NOT NULL DEFAULT '',
            player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
            name TEXT NOT NULL,
            game TEXT NOT NULL,
            kind TEXT NOT NULL DEFAULT 'free',
            table_key TEXT NOT NULL,
            day TEXT,
            seed INTEGER NOT NULL,
            saved REAL NOT NULL,
            sequence INTEGER NOT NULL DEFAULT 0,
            end_ms INTEGER NOT NULL DEFAULT 0,
            score INTEGER NOT NULL DEFAULT 0,
            outcome TEXT,
            skill INTEGER,
            listed INTEGER NOT NULL DEFAULT 0,
            ranked INTEGER NOT NULL DEFAULT 0,
            shown INTEGER NOT NULL DEFAULT 0,
            assisted INTEGER NOT NULL DEFAULT 0,
            resumed INTEGER NOT NULL DEFAULT 0,
            pauses INTEGER NOT NULL DEFAULT 0,
            carried INTEGER NOT NULL DEFAULT 0,
            games INTEGER NOT NULL DEFAULT 0,
            rival TEXT NOT NULL DEFAULT ''
        )""",
        "INSERT INTO sqlite_sequence SELECT 'new_rounds', seq FROM sqlite_sequence"
        " WHERE name = 'rounds'",
        """INSERT INTO new_rounds SELECT id, token, player, name, game, kind, table_key, day, seed,
            saved, sequence, end_ms, score, outcome, skill, listed, ranked, shown, assisted,
            resumed, pauses, 0, 0, '' FROM rounds""",
        "DROP TABLE rounds",
        "ALTER TABLE new_rounds RENAME TO rounds",
        *_ON_ROUNDS_4,
        "CREATE INDEX matches ON rounds (player) WHERE kind = 'match'",
        """CREATE TABLE rivals (
            player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
            key TEXT NOT NULL,
            name TEXT NOT NULL,
            game TEXT NOT NULL,
            waiting TEXT,
            PRIMARY KEY (player, key)
        )""",
        """CREATE TABLE friends_dailies (
            day TEXT NOT NULL,
            game TEXT NOT NULL,
            key TEXT NOT NULL,
            name TEXT NOT NULL,
            score INTEGER NOT NULL,
            checked INTEGER NOT NULL,
            PRIMARY KEY (day, game, key)
        )""",
    ),
    (
        "ALTER TABLE dailies ADD COLUMN edition INTEGER NOT NULL DEFAULT 1",
        "ALTER TABLE dailies ADD COLUMN minute INTEGER",
        "ALTER TABLE dailies ADD COLUMN outcome_elsewhere TEXT",
        "ALTER TABLE friends_dailies ADD COLUMN edition INTEGER NOT NULL DEFAULT 1",
        "ALTER TABLE friends_dailies ADD COLUMN minute INTEGER",
        "ALTER TABLE friends_dailies ADD COLUMN has_won INTEGER NOT NULL DEFAULT 1",
    ),
)
