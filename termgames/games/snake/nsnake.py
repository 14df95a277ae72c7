"""Reading levels in nSnake's format."""

import re

from termgames.engine.grid import find
from termgames.engine.levels import Level, check_size
from termgames.files import BadLine, Lines
from termgames.i18n import _

WALL, START = "#", "@"
_FENCE = re.compile(r"\s*(```|~~~)+[\w`]*\s*")  # A chat puts these around pasted text.
_TAB_SIZES = 8, 4, 3, 2, 1
# Box lines and blocks are walls too.
_OTHER_WALLS = dict.fromkeys([*range(0x2500, 0x25A1), ord("＃")], WALL)
# This finds two different letters or digits side by side, which no row of a grid has.
_WORD = re.compile(r"([^\W_])(?!\1)[^\W_]")


def parse(lines: Lines, keep: str = "") -> Level:
    """Read a level. Anything but a wall, the start and the characters to keep becomes floor."""
    grid, header = split(lines)
    name, note = header.get("name", ""), header.get("comment", "")
    return {"name": name, "note": note, "rows": _rows(grid, keep)}


def split(lines: Lines) -> tuple[Lines, dict[str, str]]:
    """A file's grid, and its settings."""
    lines = [(number, line) for number, line in lines if not _FENCE.fullmatch(line)]
    words = [line.partition(";")[0].strip().lower() for _number, line in lines]
    if "start" in words:
        start = words.index("start")
        if "end" not in words[start:]:
            raise BadLine(lines[start][0], _("this 'start' has no 'end' line"))
        end = words.index("end", start)
        if not (grid := _grid_lines(lines[start + 1 : end])):
            raise BadLine(lines[start][0], _("the grid is empty"))
        return grid, _header([*lines[:start], *lines[end:]])
    return _plain_maze(lines), _header(lines)


def is_sound(level: Level, keep: str = "") -> bool:
    return _rows(list(enumerate(level["rows"], 1)), keep) == level["rows"]


def _plain_maze(lines: Lines) -> Lines:
    """The rows of a maze as other programs write it, with an '@' where the snake starts.

    That is its own '@', or else an 'S', or else the first free cell inside the outer wall.
    """
    walled = [(n, line.translate(_OTHER_WALLS)) for n, line in lines if "=" not in line]
    drawn = [index for index, (_n, line) in enumerate(walled) if WALL * 2 in line]
    if not (grid := _grid_lines(walled[drawn[0] : drawn[-1] + 1]) if drawn else []):
        raise BadLine(1, _("no 'start' line comes before a grid"))
    inside = [row[1 : len(grid[0][1]) - 1] for _number, row in grid[1:-1]]
    if not find(inside, START) and (free := find(inside, "S") or find(inside, " .")):
        x, y = free[0]
        grid = [(number, row.replace(START, " ")) for number, row in grid]
        number, row = grid[y + 1]
        grid[y + 1] = number, row[: x + 1] + START + row[x + 2 :]
    return grid


def _header(lines: Lines) -> dict[str, str]:
    header = {}
    for _number, line in lines:
        key, equals, value = (part.strip() for part in line.partition("="))
        if equals:
            quoted = len(value) > 1 and value[0] == value[-1] and value[0] in "\"'"
            header[key.lower()] = value[1:-1] if quoted else value
    return header


def _rows(grid: Lines, keep: str) -> list[str]:
    """The grid's rows, with one '@', all as wide as the first and ringed with wall."""
    first_line, width, height = grid[0][0], len(grid[0][1]), len(grid)
    check_size(grid)
    if width < 3 or height < 3:
        raise BadLine(first_line, _("the grid has no room inside its outer wall"))
    rows = [(row.replace("O", "o") if keep else row).ljust(width) for _number, row in grid]
    starts = find(rows, START)
    x, y = starts[-1] if starts else (1, 1)
    if not (0 < x < width - 1 and 0 < y < height - 1):
        raise BadLine(grid[y][0], _("the start '@' is not inside the outer wall"))
    if rows[y][x] == WALL:
        raise BadLine(grid[y][0], _("there is no '@', and the default start is a wall"))
    inside = [
        [char if char in WALL + keep else " " for char in row[1 : width - 1]] for row in rows[1:-1]
    ]
    inside[y - 1][x - 1] = START
    return [WALL * width, *(f"#{''.join(row)}#" for row in inside), WALL * width]


def _grid_lines(lines: Lines) -> Lines:
    """The rows alone: no titles, comments, blank lines, tabs, indent or trailing spaces."""
    lines = [(n, line.translate(_OTHER_WALLS)) for n, line in lines if line.lstrip()[:1] != ";"]
    drawn = [index for index, (_n, line) in enumerate(lines) if _may_be_outer_wall(line)]
    if not drawn:
        return []
    (number, top), *lines = lines[drawn[0] : drawn[-1] + 1]
    top = _without_remark(top)
    # Spaces right across the grid are a row of floor; fewer are a blank line.
    rest = [(n, line.rstrip()) for n, line in lines if line.strip() or len(line) >= len(top)]
    grid = _without_tabs([(number, top), *rest])
    _check_walls(grid)
    return grid


def _without_remark(line: str) -> str:
    """The top or bottom wall, without any comment after it."""
    line = line.partition(";")[0].rstrip()
    wall = re.match(r"\s*#{3,}(?=\s+\S)", line)
    return wall[0] if wall and _WORD.search(line) and not line.endswith(WALL) else line


def _may_be_outer_wall(line: str) -> bool:
    line = _without_remark(line).strip()
    return bool(line) and not _WORD.search(line)


def _without_tabs(grid: Lines) -> Lines:
    """The grid with its tabs expanded, to the width that makes the rows line up."""
    tabbed = [index for index, (_number, line) in enumerate(grid) if "\t" in line]
    readings = {_lined_up(grid, size) for size in (_TAB_SIZES if tabbed else (1,))}
    if len(readings) > 1:
        readings = {rows for rows in readings if all(_ends_with_top(rows, y) for y in tabbed)}
    if len(readings) != 1:
        raise BadLine(grid[tabbed[0]][0], _("cannot tell how wide these tabs are: use spaces"))
    rows = readings.pop()
    return [(number, row) for (number, _line), row in zip(grid, rows, strict=True)]


def _lined_up(grid: Lines, tab_size: int) -> tuple[str, ...]:
    lines = [line.expandtabs(tab_size) for _number, line in grid]
    indent = min(len(line) - len(line.lstrip()) for line in lines if line)
    width = len(lines[0]) - indent
    rows = (line[indent:] for line in lines)
    return tuple(row[:width] if _is_remark(row[width:]) else row for row in rows)


def _ends_with_top(rows: tuple[str, ...], y: int) -> bool:
    return len(rows[y]) == len(rows[0] if y else rows[-1]) and rows[y][-1] != " "


def _is_remark(overhang: str) -> bool:
    worded = overhang[:1].isspace() and _WORD.search(overhang)
    return bool(worded or overhang.lstrip()[:1] == ";" or not {WALL, START} & set(overhang))


def _check_walls(grid: Lines) -> None:
    """Refuse whatever would lose a wall, or gain one."""
    first_line, top = grid[0]
    if WALL not in top and (sign := top.strip(" .")[:1]) not in ("", START):
        raise BadLine(first_line, _("walls are drawn with '#', not '{char}'", char=sign))
    # Short rows are filled with floor, unless they all end in a wall at the same place.
    first_is_odd = len({(len(row), row[-1:]) for _number, row in grid[1:]}) == 1 < len(grid) - 1
    for number, row in grid:
        if len(row) > len(top) or (first_is_odd and len(row) < len(top) and row[-1:] == WALL):
            message = _("this row has {count} cells, and the first has {usual}")
            raise BadLine(number, message.format(count=len(row), usual=len(top)))
        if _WORD.search(row) and WALL not in row:
            raise BadLine(number, _("this is not a row of the grid: start a comment with ';'"))
