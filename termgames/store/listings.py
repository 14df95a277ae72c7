"""A stored round, as a list shows it."""

from typing import NamedTuple, get_args

from termgames.engine.game import Outcome
from termgames.store.database import Cell, Database, Parameters
from termgames.store.tables import TableKey

FREE_PAUSES = 3  # A round may have these, and one more for each minute, without a mark.
_YEAR_3000 = 32_503_680_000  # Windows cannot show a later date.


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

    @property
    def table(self) -> TableKey:
        return TableKey.from_text(self.table_key)

    @property
    def was_paused_often(self) -> bool:
        return self.pauses > FREE_PAUSES + self.end_ms // 60_000

    @property
    def marks(self) -> str:
        marks = {"?": self.assisted, "=": self.was_paused_often, "+": self.resumed}
        return "".join(mark for mark, applies in marks.items() if applies)


_KINDS = [{**Listing.__annotations__, "outcome": str | None}[name] for name in Listing._fields]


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
