"""Reading .berg maps."""

import re

from termgames.engine.grid import find
from termgames.engine.levels import Level, check_size
from termgames.files import BadLine, Lines
from termgames.games.berg.options import MAX_COINS
from termgames.games.berg.terrain import (
    BERG,
    BILL,
    BOB,
    COIN,
    COSTS,
    GRASS,
    Terrain,
    shared_terrain,
)
from termgames.i18n import _

_PEOPLE = {BERG: "Berg", BILL: "Bill", BOB: "Bob"}
_LEGAL = {*COSTS, *_PEOPLE, COIN}
NAME_LINE = re.compile(r"; name=(.*)")
_OTHER_CASE = str.maketrans({BILL.lower(): BILL, COIN.upper(): COIN})


def parse(lines: Lines) -> Level:
    grid, name, note = split(lines)
    return {"name": name, "note": note, "rows": parse_grid(grid)}


def split(lines: Lines) -> tuple[Lines, str, str]:
    """A file's grid, its name, and its note: the first comment or title before the grid."""
    unstripped = dict(lines)
    name = next((found[1].strip() for _n, line in lines if (found := NAME_LINE.match(line))), "")
    lines = [(number, line) for number, line in lines if not NAME_LINE.match(line)]
    lines = [(n, line.strip()) for n, line in lines if line.strip() and "```" not in line]
    rows = [(number, _row(line)) for number, line in lines if line[0] != ";"]
    drawn = [index for index, (_number, row) in enumerate(rows) if not _is_title(row)]
    if not drawn:
        raise BadLine(1, _("the grid is empty"))
    grid = rows[drawn[0] : drawn[-1] + 1]
    note = lines[0][1].lstrip(";#/ ") if lines[0][0] < grid[0][0] else ""
    return _spaces_as_grass(grid, unstripped), name, note


def _spaces_as_grass(grid: Lines, unstripped: dict[int, str]) -> Lines:
    """The grid with grass for its spaces, if that can be read in only one way."""
    rows = [row for _number, row in grid]
    if all(set(row[1::2]) <= {" "} for row in rows):
        return grid  # The spaces may be cells, or gaps between cells.
    if len(set(map(len, rows))) > 1:  # Spaces at the ends of rows may be cells too.
        indents = [len(unstripped[n]) - len(unstripped[n].lstrip(" ")) for n, _text in grid]
        rows = [" " * (own - min(indents)) + row for own, row in zip(indents, rows, strict=True)]
        width, has_dots = max(map(len, rows)), any(GRASS in row for row in rows)
        for y, (number, _text) in enumerate(grid):
            if not has_dots or len(unstripped[number]) - min(indents) == width:
                rows[y] = rows[y].ljust(width)
    return [
        (number, row.replace(" ", GRASS)) for (number, _old), row in zip(grid, rows, strict=True)
    ]


def _row(line: str) -> str:
    """A line's cells, without any comment after them."""
    row, *remark = re.split(r"\s*;|\s+(?=//|[^;]*[^\W\dxXoO_;]{2})", line, maxsplit=1)
    is_row = (
        set(row.translate(_OTHER_CASE)) <= _LEGAL | {" "}
        and len(row) > 2
        and not line.startswith("### ")
    )
    return (row if is_row and remark else line).translate(_OTHER_CASE)


def _is_title(line: str) -> bool:
    """Whether a line is a title. A row with a typo is still mostly the map's own characters."""
    if set(line) <= _LEGAL | {" "}:
        return False
    return 2 * sum(char in _LEGAL for char in line) <= len(line) and any(map(str.isalnum, line))


def is_sound(level: Level) -> bool:
    return parse_grid(list(enumerate(level["rows"], 1))) == level["rows"]


def parse_grid(grid: Lines) -> list[str]:
    rows = rows_of(grid)
    _check_people(grid, rows)
    _check_coins(grid, shared_terrain(*rows))
    return rows


def rows_of(grid: Lines) -> list[str]:
    """The rows of a map, which may be unfinished."""
    check_size(grid)
    rows = [row for _number, row in grid]
    widths = [len(row) for row in rows]
    usual = max(widths, key=widths.count)
    for number, row in grid:
        if stranger := next((char for char in row if char not in _LEGAL), None):
            raise BadLine(number, _("'{char}' is not one of . ~ : # @ X & o", char=stranger))
        if len(row) != usual:
            message = _("the map is ragged: this row has {count} cells, and others have {usual}")
            raise BadLine(number, message.format(count=len(row), usual=usual))
    return rows


def _check_people(grid: Lines, rows: list[str]) -> None:
    for piece, name in _PEOPLE.items():
        places = find(rows, piece)
        if not places:
            raise BadLine(grid[0][0], _("the map has no {name} ({piece})", name=name, piece=piece))
        if len(places) > 1:
            number = grid[places[1][1]][0]
            raise BadLine(number, _("a second {name} ({piece})", name=name, piece=piece))


def _check_coins(grid: Lines, terrain: Terrain) -> None:
    berg = terrain.start_of(BERG)
    reachable, coins = terrain.within_reach, terrain.drawn_coins()
    if not coins and not terrain.coin_spots:
        raise BadLine(grid[berg[1]][0], _("Berg can reach no grass to put a coin on"))
    for count, (x, y) in enumerate(coins, 1):
        if (x, y) not in reachable:
            raise BadLine(grid[y][0], _("Berg cannot reach the coin in column {x}", x=x + 1))
        if count > MAX_COINS:
            raise BadLine(grid[y][0], _("more than the limit of {most} coins", most=MAX_COINS))
