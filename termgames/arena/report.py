"""An arena's results, in words."""

from collections.abc import Iterator, Sequence

from termgames.arena.standings import Row, Standings
from termgames.i18n import N_, _, decimal
from termgames.text import fit, pad, printable, width

ERROR_LINES = 5
_FAULTS = {
    "start": N_("it did not start"),
    "crash": N_("it ended before its round did"),
    "timeout": N_("it did not answer in time"),
    "flood": N_("it printed more than it was asked for"),
    "junk": N_("it printed a line that is no action"),
    "limit": N_("its round reached the limit of turns"),
    "children": N_("it left processes running"),
}


def table(standings: Standings) -> Iterator[str]:
    rows = standings.rows()
    is_versus = rows[0].rating is not None
    heading = [
        "",
        _("Bot"),
        _("Rounds"),
        _("Mean"),
        _("95% bounds"),
        _("Won"),
        _("Lost"),
        _("Drawn"),
    ]
    yield from _aligned(
        [[*heading, *([_("Rating")] if is_versus else []), _("Faults")], *map(_cells, rows)]
    )
    if too_close := standings.too_close():
        yield ""
    for better, worse in too_close:
        yield _("{one} and {other} cannot be told apart yet.", one=better, other=worse)
    if is_versus:
        yield f"\n{_('Who beat whom: the wins of each row against each column.')}"
        numbers = [str(number) for number in range(1, len(rows) + 1)]
        wins = [
            [
                number,
                one.name,
                *(
                    "-" if other is one else str(standings.wins_over[one.name, other.name])
                    for other in rows
                ),
            ]
            for number, one in zip(numbers, rows, strict=True)
        ]
        yield from _aligned([["", "", *numbers], *wins])


def faults(standings: Standings) -> Iterator[str]:
    """Name each bot that had a fault, once."""
    for name, (seed, result) in standings.first_faults.items():
        cause = _(_FAULTS[result.fault]) + (
            f": {printable(result.detail)}" if result.detail else ""
        )
        yield _("{name}, first on seed {seed}: {cause}", name=name, seed=seed, cause=cause)
        yield from (f"    {fit(line, 200)}" for line in result.errors.splitlines()[-ERROR_LINES:])


def _cells(row: Row) -> list[str]:
    bounds = (
        "-" if row.low is None or row.high is None else f"{decimal(row.low)} .. {decimal(row.high)}"
    )
    rating = [] if row.rating is None else [decimal(row.rating)]
    outcomes = row.wins, row.losses, row.draws
    return [
        f"{row.place}.",
        row.name,
        str(row.rounds),
        decimal(row.mean),
        bounds,
        *map(str, outcomes),
        *rating,
        str(row.faults),
    ]


def _aligned(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """Rows in columns: the second is flush left, and the others flush right."""
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = [
            " " * (space - width(cell)) + cell for cell, space in zip(row, widths, strict=True)
        ]
        cells[1] = pad(row[1], widths[1])
        yield "  ".join(cells)
