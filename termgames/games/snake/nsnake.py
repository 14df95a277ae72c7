"""Reading levels in nSnake's format."""

from __future__ import annotations

from termgames.boards import check_size
from termgames.files import BadLine, Lines
from termgames.grid import find
from termgames.i18n import _
from termgames.light import TYPE_CHECKING

if TYPE_CHECKING:
    from termgames.boards import Board


def parse(lines: Lines) -> Board:
    words = [line.strip().lower() for _number, line in lines]
    if "start" not in words:
        raise BadLine(1, _("no 'start' line comes before a grid"))
    start = words.index("start")
    if "end" not in words[start:]:
        raise BadLine(lines[start][0], _("this 'start' has no 'end' line"))
    grid = _grid_lines(lines[start + 1 : words.index("end", start)])
    if not grid:
        raise BadLine(lines[start][0], _("the grid is empty"))
    header = _header(lines[:start])
    name, note = header.get("name", ""), header.get("comment", "")
    return {"name": name, "note": note, "rows": parse_grid(grid)}


def parse_grid(grid: Lines) -> list[str]:
    """Rows of '#', ' ' and one '@', all as wide as the first and ringed with wall."""
    first_line, width, height = grid[0][0], len(grid[0][1]), len(grid)
    check_size([(number, row[:width]) for number, row in grid])
    if width < 3 or height < 3:
        raise BadLine(first_line, _("the grid has no room inside its outer wall"))
    rows = [row.ljust(width) for _number, row in grid]
    starts = find(rows, "@")
    x, y = starts[-1] if starts else (1, 1)
    if not (0 < x < width - 1 and 0 < y < height - 1):
        raise BadLine(grid[y][0], _("the start '@' is not inside the outer wall"))
    if rows[y][x] == "#":
        raise BadLine(grid[y][0], _("there is no '@', and the default start is a wall"))
    inside = [["#" if char == "#" else " " for char in row[1 : width - 1]] for row in rows[1:-1]]
    inside[y - 1][x - 1] = "@"
    return ["#" * width, *(f"#{''.join(row)}#" for row in inside), "#" * width]


def _header(lines: Lines) -> dict[str, str]:
    header = {}
    for _number, line in lines:
        key, _equals, value = (part.strip() for part in line.partition("="))
        quoted = len(value) > 1 and value[0] == value[-1] and value[0] in "\"'"
        header[key.lower()] = value[1:-1] if quoted else value
    return header


def _grid_lines(lines: Lines) -> Lines:
    """The rows alone: no comments, blank lines, common indent or trailing spaces."""
    lines = [(number, line) for number, line in lines if not line.lstrip().startswith(";")]
    drawn = [index for index, (_number, line) in enumerate(lines) if line.strip()]
    if not drawn:
        return []
    lines = lines[drawn[0] : drawn[-1] + 1]
    width = len(lines[0][1].rstrip())
    # Spaces right across the grid are a row of floor; fewer are a blank line.
    kept = [(number, line) for number, line in lines if line.strip() or len(line) >= width]
    indent = min(len(line) - len(line.lstrip(" \t")) for _number, line in kept if line.strip())
    return [(number, line[indent:].rstrip()) for number, line in kept]
