"""A stored round, as a list shows it."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from termgames.rules import Outcome
from termgames.store.database import Database
from termgames.store.players import MAX_NAME
from termgames.store.tables import Table
from termgames.text import fit, pad


class Listing(NamedTuple):
    id: int
    player: int
    name: str
    game: str
    table_key: str
    day: str | None
    seed: int
    seed_chosen: bool
    saved: float
    end_ms: int
    score: int
    outcome: Outcome | None
    ranked: bool
    assisted: bool
    resumed: bool

    @property
    def table(self) -> Table:
        return Table.from_key(self.table_key)

    @property
    def date(self) -> str:
        return time.strftime("%Y-%m-%d", time.localtime(self.saved))

    @property
    def padded_name(self) -> str:
        return pad(fit(self.name, MAX_NAME), MAX_NAME)

    @property
    def marks(self) -> str:
        return "?" * self.assisted + "+" * self.resumed


def select(database: Database, clauses: str, values: Sequence[object] = ()) -> list[Listing]:
    query = f"SELECT {', '.join(Listing._fields)} FROM rounds {clauses}"
    return [Listing(*row) for row in database.read(query, values)]
