"""Reading .berg maps."""

import re

from termgames.engine.grid import check_size, find, find_grid, plain_lines, without_blank_lines
from termgames.engine.levels import Level
from termgames.files import BadLine, Lines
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

MAX_DRAWN_COINS = 1000
_PEOPLE = {BERG: "Berg", BILL: "Bill", BOB: "Bob"}
_LEGAL = "".join([*COSTS, *_PEOPLE, COIN])
NAME_LINE = re.compile(r"; name=(.*)")
_AS_MEANT = str.maketrans({BILL.lower(): BILL, COIN.upper(): COIN, " ": GRASS})


def parse(lines: Lines) -> Level:
    grid, name, note = split(lines)
    return {"name": name, "note": note, "rows": parse_grid(grid)}


def split(lines: Lines) -> tuple[Lines, str, str]:
    """A file's grid, its name, and its note: the first comment or title before the grid."""
    lines = plain_lines(lines)
    name = next((found[1].strip() for _n, line in lines if (found := NAME_LINE.match(line))), "")
    lines = [(number, line) for number, line in lines if not NAME_LINE.match(line)]
    if not (grid := find_grid(lines)):
        raise BadLine(1, _("the grid is empty"))
    note = next((line.strip() for n, line in lines if n < grid[0][0] and line.strip()), "")
    return _with_grass(grid, lines), name, note.lstrip(";#/ ")


def _with_grass(grid: Lines, lines: Lines) -> Lines:
    """The grid with grass for its spaces. Without dots, a row may have lost those at its end."""
    has_dots = any(GRASS in row for _number, row in grid)
    width = max(len(row.rstrip()) for _number, row in grid)
    # More spaces than a row has cells, or spaces before a comment, may or may not be a row.
    unsure = {n for n, row in grid if not row.strip() and len(row) > width}
    unsure |= {n for n, line in lines if line.startswith(" " * width) and line.lstrip()[:1] == ";"}
    if unsure and not has_dots:
        raise BadLine(min(unsure), _("this blank line could be a row: fill it, or delete it"))
    grid = without_blank_lines([each for each in grid if each[0] not in unsure], not has_dots)
    if any(" " in row.strip() for _n, row in grid) and not any(r[1::2].strip() for _n, r in grid):
        raise BadLine(grid[0][0], _("these spaces could be cells or gaps: draw grass as '.'"))
    rows = (row[:width] if has_dots else row.rstrip().ljust(width) for _number, row in grid)
    return [(line[0], row.translate(_AS_MEANT)) for line, row in zip(grid, rows, strict=True)]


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
        if stranger := row.lstrip(_LEGAL)[:1]:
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
    coins = terrain.drawn_coins()
    if not coins and not any(terrain.find_coin_spots()):
        raise BadLine(grid[berg[1]][0], _("Berg can reach no grass to put a coin on"))
    for count, (x, y) in enumerate(coins, 1):
        if not terrain.can_reach((x, y)):
            raise BadLine(grid[y][0], _("Berg cannot reach the coin in column {x}", x=x + 1))
        if count > MAX_DRAWN_COINS:
            raise BadLine(
                grid[y][0], _("more than the limit of {most} coins", most=MAX_DRAWN_COINS)
            )
