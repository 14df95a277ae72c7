"""Reading Snake's files: levels in nSnake's format, plain mazes and puzzles."""

import re
from itertools import pairwise

from termgames.engine.grid import (
    around,
    check_size,
    find,
    find_grid,
    flood,
    has_word,
    indent_of,
    plain_lines,
    without_blank_lines,
)
from termgames.engine.levels import Level
from termgames.files import BadLine, Lines
from termgames.games.snake.puzzle_board import FRUIT, RING, Puzzle
from termgames.i18n import _

WALL = "#"
START = "@"
# Box lines and blocks are walls too.
_OTHER_WALLS = dict.fromkeys([*range(0x2500, 0x25A1), ord("＃"), ord("%")], WALL)
_FLOOR = " ._·+oOG"
_SOKOBAN_FLOOR = "$*-"


def parse(lines: Lines, keep: str = "") -> Level:
    """Read a level. Anything but a wall, the start and the characters to keep becomes floor."""
    grid, header = split(lines)
    name = header.get("name", "")
    note = header.get("comment", "")
    return {"name": name, "note": note, "rows": _rows(grid, keep)}


def split(lines: Lines) -> tuple[Lines, dict[str, str]]:
    """A file's grid, and its settings."""
    lines = [(number, line) for number, line in plain_lines(lines) if line.strip() != "~~~"]
    words = [line.partition(";")[0].strip().lower() for _number, line in lines]
    if "start" not in words:
        return _plain_maze(lines), _header(lines)
    start = words.index("start")
    if "end" not in words[start:]:
        raise BadLine(lines[start][0], _("this 'start' has no 'end' line"))
    end = words.index("end", start)
    if not (grid := _grid(lines[start + 1 : end])):
        raise BadLine(lines[start][0], _("the grid is empty"))
    return grid, _header([*lines[:start], *lines[end:]])


def is_sound(level: Level, keep: str = "") -> bool:
    return _rows(list(enumerate(level["rows"], 1)), keep) == level["rows"]


def _header(lines: Lines) -> dict[str, str]:
    header = {}
    for _number, line in lines:
        key, equals, value = (part.strip() for part in line.partition("="))
        if equals:
            quoted = len(value) > 1 and value[0] == value[-1] and value[0] in "\"'"
            header[key.lower()] = value[1:-1] if quoted else value
    return header


def _grid(lines: Lines) -> Lines:
    """The rows, all equally wide. Whatever would lose a wall, or gain one, is refused."""
    if not (grid := find_grid([(n, line.translate(_OTHER_WALLS)) for n, line in lines])):
        return []
    drawn = [index for index, (_number, row) in enumerate(grid) if row.strip()]
    if all(WALL * 2 in grid[index][1] for index in (drawn[0], drawn[-1])):
        grid = grid[drawn[0] : drawn[-1] + 1]  # Spaces outside the outer wall are no row.
    is_walled = all(row.lstrip()[:1] in ("", WALL) for _number, row in grid)
    grid = [(n, row.rstrip()) for n, row in without_blank_lines(grid, may_be_row=not is_walled)]
    check_size(grid)
    _check_alignment(grid)
    *others, (number, longest) = sorted(grid, key=lambda line: len(line[1]))
    if len(others) > 1 and len(others[0][1]) == len(others[-1][1]) < len(longest):
        message = _("this row has {count} cells, and the others have {usual}")
        raise BadLine(number, message.format(count=len(longest), usual=len(others[0][1])))
    grid = [(number, row.ljust(len(longest))) for number, row in grid]
    _check_characters(grid)
    return grid


def _check_alignment(grid: Lines) -> None:
    """Refuse a walled rectangle of which some rows have moved, as when a chat trims the first."""
    rows = [row.strip() for _number, row in grid]
    is_rectangle = len({len(row) for row in rows}) == 1 and set(rows[0] + rows[-1]) == {WALL}
    indents = [len(indent_of(row)) for _number, row in grid]
    if is_rectangle and len(set(indents)) == 2:
        odd = min(indents, key=indents.count)
        number = grid[indents.index(odd)][0]
        raise BadLine(number, _("this row is indented otherwise than the rest: line it up"))


def _check_characters(grid: Lines) -> None:
    """Refuse what looks like a wall in another character. A mark on its own is floor."""
    is_sokoban = any("$" in row for _number, row in grid)
    known = WALL + START + _FLOOR + (_SOKOBAN_FLOOR if is_sokoban else "")
    for (_before, above), (number, row) in pairwise([(0, ""), *grid]):
        if has_word(row):
            raise BadLine(number, _("this is not a row of the grid: start a comment with ';'"))
        for x, char in enumerate(row):
            if char not in known and char in ("X", row[x + 1 : x + 2], above[x : x + 1]):
                raise BadLine(number, _("walls are drawn with '#', not '{char}'", char=char))


def _plain_maze(lines: Lines) -> Lines:
    """The rows of a maze as other programs write it, with an '@' where the snake starts."""
    is_setting = {n for n, line in lines if "=" in line and line.lstrip()[0].isalpha()}
    grid = _grid([(number, line) for number, line in lines if number not in is_setting])
    rows = [row for _number, row in grid]
    if not find(rows, WALL):
        raise BadLine(1, _("no 'start' line comes before a grid, and no maze of '#' is here"))
    starts = find(rows, START)
    if len(starts) > 1:
        raise BadLine(grid[starts[1][1]][0], _("a second start: keep one maze in a file"))
    marked = next(filter(None, (find(rows, mark) for mark in "@SAP+")), [])
    floor = {(x, y) for y, row in enumerate(rows) for x, char in enumerate(row) if char != WALL}
    inside = {(x, y) for x, y in floor if 0 < x < len(rows[0]) - 1 and 0 < y < len(rows) - 1}
    # Blank space before a row's first wall, or after its last, is outside the outline.
    within = [row.rstrip()[: row.rfind(WALL)].lstrip().rjust(row.rfind(WALL), WALL) for row in rows]
    free = (cell for cell in find(within, " .") if cell in inside)
    if (start := next(iter(marked), None) or next(free, None)) is None:
        return grid
    x, y = start
    rows[y] = rows[y][:x] + START + rows[y][x + 1 :]
    on_the_edge = set(flood(start, lambda cell: floor.intersection(around(cell)))) - inside
    numbers = [number for number, _row in grid]
    if start in on_the_edge or any(on_the_edge.intersection(around(c)) for c in on_the_edge):
        # The maze's edge is more than a wall with doors in it, so the outer wall goes around it.
        edge = WALL * (len(rows[0]) + 2)
        rows = [edge, *(WALL + row + WALL for row in rows), edge]
        numbers = [numbers[0], *numbers, numbers[-1]]
    return list(zip(numbers, rows, strict=True))


def _rows(grid: Lines, keep: str) -> list[str]:
    """The grid's rows, with one '@', and ringed with wall."""
    first_line = grid[0][0]
    width = len(grid[0][1])
    height = len(grid)
    check_size(grid)
    if width < 3 or height < 3:
        raise BadLine(first_line, _("the grid has no room inside its outer wall"))
    rows = [(row.replace("O", "o") if keep else row).ljust(width) for _number, row in grid]
    x, y = (find(rows, START) or [(1, 1)])[-1]
    if not (0 < x < width - 1 and 0 < y < height - 1):
        raise BadLine(grid[y][0], _("the start '@' is not inside the outer wall"))
    if rows[y][x] == WALL:
        raise BadLine(grid[y][0], _("there is no '@', and the default start is a wall"))
    inside = [
        [char if char in WALL + keep else " " for char in row[1 : width - 1]] for row in rows[1:-1]
    ]
    inside[y - 1][x - 1] = START
    return [WALL * width, *(f"#{''.join(row)}#" for row in inside), WALL * width]


MAX_DIGITS = 200


def parse_puzzle(lines: Lines) -> Level:
    level = parse(lines, keep=FRUIT + RING)
    if (found := body_in(lines)) is None:
        raise BadLine(1, _("a puzzle needs a line such as 'd = 222', for the snake's body"))
    level["line"], level["d"] = found
    _check(level, level["line"])
    return level


def body_in(lines: Lines) -> tuple[int, str] | None:
    """The number of a file's `d` line, and its digits."""
    found = [
        (n, m[1])
        for n, line in plain_lines(lines)
        if (m := re.match(r"\s*[dD]\s*[=:]([^;]*)", line))
    ]
    if not found:
        return None
    return (found[-1][0], "".join(found[-1][1].split()).strip("\"'") or "0")


def check_digits(digits: str, line: int) -> None:
    if not re.fullmatch(rf"0|[1-4]{{1,{MAX_DIGITS}}}", digits):
        raise BadLine(line, _("d must be up to {most} of the digits 1 to 4", most=MAX_DIGITS))


def is_sound_puzzle(level: Level) -> bool:
    kinds: dict[str, type] = {"d": str, "par": int, "line": int, "file": str, "id": str}
    if "d" not in level or any(type(v) is not kinds.get(k, type(v)) for k, v in level.items()):
        return False
    if not is_sound(level, keep=FRUIT + RING):
        return False
    _check(level, 1)
    return True


def _check(level: Level, line: int) -> None:
    check_digits(level["d"], line)
    puzzle = Puzzle.of(level)
    cells = puzzle.start.snake.cells()
    if len(set(cells)) < len(cells):
        raise BadLine(line, _("with this d, the snake crosses itself"))
    if not all(map(puzzle.is_floor, cells)) or not puzzle.start.fruit.isdisjoint(cells):
        raise BadLine(line, _("with this d, the snake lies on a wall or a fruit"))
    if puzzle.is_solved(puzzle.start):
        raise BadLine(line, _("there is no fruit (o) to eat and no ring (+) to cover"))
