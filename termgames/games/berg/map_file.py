"""Reading .berg maps."""

import re

from termgames.engine.grid import find
from termgames.engine.levels import Level, check_size
from termgames.files import BadLine, Lines
from termgames.games.berg.options import MAX_COINS
from termgames.games.berg.terrain import BERG, BILL, BOB, COIN, COSTS, Terrain
from termgames.i18n import _

_PEOPLE = {BERG: "Berg", BILL: "Bill", BOB: "Bob"}
_LEGAL = {*COSTS, *_PEOPLE, COIN}
_OTHER_CASE = str.maketrans({BILL.lower(): BILL, COIN.upper(): COIN})


def parse(lines: Lines) -> Level:
    """Read a map. A comment or title before the grid becomes its note."""
    lines = [(number, line.strip()) for number, line in lines if line.strip()]
    rows = [(number, _row(line)) for number, line in lines if line[0] != ";"]
    drawn = [index for index, (_number, row) in enumerate(rows) if not _is_title(row)]
    if not drawn:
        raise BadLine(1, _("the grid is empty"))
    grid = rows[drawn[0] : drawn[-1] + 1]
    note = lines[0][1].lstrip(";#/ ") if lines[0][0] < grid[0][0] else ""
    return {"name": "", "note": note, "rows": parse_grid(grid)}


def _row(line: str) -> str:
    """A line's cells, without any comment after them."""
    row, *remark = re.split(r"\s*;|\s+(?=//|.*[^\W\dxXoO_]{2})", line, maxsplit=1)
    is_row = (
        set(row.translate(_OTHER_CASE)) <= _LEGAL and len(row) > 2 and not line.startswith("### ")
    )
    return (row if is_row and remark else line).translate(_OTHER_CASE)


def _is_title(line: str) -> bool:
    """Whether a line is a title. A row with a typo is still mostly the map's own characters."""
    return 2 * sum(char in _LEGAL for char in line) <= len(line) and any(map(str.isalnum, line))


def is_sound(level: Level) -> bool:
    return parse_grid(list(enumerate(level["rows"], 1))) == level["rows"]


def parse_grid(grid: Lines) -> list[str]:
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
    _check_people(grid, rows)
    _check_coins(grid, Terrain(rows))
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
    reachable, coins = terrain.reachable(berg), terrain.drawn_coins()
    if not coins and not terrain.coin_spots():
        raise BadLine(grid[berg[1]][0], _("Berg can reach no grass to put a coin on"))
    for count, (x, y) in enumerate(coins, 1):
        if (x, y) not in reachable:
            raise BadLine(grid[y][0], _("Berg cannot reach the coin in column {x}", x=x + 1))
        if count > MAX_COINS:
            raise BadLine(grid[y][0], _("more than the limit of {most} coins", most=MAX_COINS))
