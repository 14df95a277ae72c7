"""An arena's table and its faults, in words."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from termgames.arena.cures import cure_for, fault_in_words
from termgames.arena.standings import Row, Standings
from termgames.i18n import _, decimal
from termgames.text import fit, pad, printable, width

ERROR_LINES = 5


def table(standings: Standings, is_winnable: bool) -> Iterator[str]:
    rows = standings.rows()
    cells = [_cells(row, standings.is_versus, is_winnable) for row in rows]
    yield from _aligned([list(cells[0]), *(list(each.values()) for each in cells)])
    if notes := [f"{row.name}: {printable(row.note)}" for row in rows if row.note]:
        yield ""
        yield from notes
    if too_close := standings.too_close():
        chains = too_close[0][0]
        for (_first, before), (better, worse) in pairwise([("", chains), *too_close]):
            chains += f" ~ {worse}" if better == before else f"; {better} ~ {worse}"
        yield ""
        yield _("These neighbours cannot be told apart yet: {names}", names=chains)
    if standings.is_versus:
        yield ""
        yield _("Who beat whom: the wins of each row against each column.")
        yield from _who_beat_whom(standings, [row.name for row in rows if row.rounds])


def _who_beat_whom(standings: Standings, names: Sequence[str]) -> Iterator[str]:
    grid = [["", "", *(str(number + 1) for number in range(len(names)))]]
    for number, one in enumerate(names, 1):
        wins = ("-" if one == other else standings.wins_over[one, other] for other in names)
        grid.append([str(number), one, *map(str, wins)])
    return _aligned(grid)


def faults(standings: Standings) -> Iterator[str]:
    """Name each bot that had a fault, once."""
    for name, (seed, result) in standings.first_faults.items():
        cause = fault_in_words(result)
        yield _("{name}, first on seed {seed}: {cause}", name=name, seed=seed, cause=cause)
        yield from (f"    {fit(line, 200)}" for line in result.errors.splitlines()[-ERROR_LINES:])
        yield f"  {printable(cure_for(result))}"


def _cells(row: Row, is_versus: bool, is_winnable: bool) -> dict[str, str]:
    """A row's cells, by their headings."""
    cells = {"": f"{row.place}.", _("Bot"): row.name}
    if row.mark is not None:
        cells[_("Mark")] = decimal(row.mark)
    bounds = "-"
    if row.low is not None and row.high is not None:
        bounds = f"{decimal(row.low)} .. {decimal(row.high)}"
    cells[_("Rounds")] = str(row.rounds)
    cells[_("Mean")] = decimal(row.mean)
    cells[_("95% bounds")] = bounds
    cells[_("Faults")] = str(row.faults)
    if is_versus or is_winnable:
        cells[_("Won")] = str(row.wins)
    if is_versus:
        cells[_("Lost")] = str(row.losses)
        cells[_("Drawn")] = str(row.draws)
        cells[_("Rating")] = "-" if row.rating is None else decimal(row.rating, 0)
    return cells


def _aligned(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """Rows in columns: the second is flush left, and the others flush right."""
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = [
            " " * (space - width(cell)) + cell for cell, space in zip(row, widths, strict=True)
        ]
        cells[1] = pad(row[1], widths[1])
        yield "  ".join(cells)
