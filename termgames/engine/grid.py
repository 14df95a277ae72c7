"""Cells, four-way moves, and grids as people type them."""

import re
from collections.abc import Callable, Iterable
from itertools import pairwise

from termgames.engine.options import MAX_SIDE
from termgames.files import BadLine, Lines
from termgames.i18n import _

Cell = tuple[int, int]  # A cell is (x, y), with y growing downwards.

DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
OPPOSITE = {"left": "right", "right": "left", "up": "down", "down": "up"}


def beside(cell: Cell, direction: str) -> Cell:
    dx, dy = DIRECTIONS[direction]
    return cell[0] + dx, cell[1] + dy


def around(cell: Cell) -> tuple[Cell, ...]:
    x, y = cell
    return (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)


def manhattan(a: Cell, b: Cell) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def find(rows: Iterable[str], chars: str) -> list[Cell]:
    """Every cell that holds one of the characters, in reading order."""
    if not chars:
        return []
    wanted = re.compile(f"[{re.escape(chars)}]").finditer
    return [(found.start(), y) for y, row in enumerate(rows) for found in wanted(row)]


def flood(start: Cell, exits: Callable[[Cell], Iterable[Cell]]) -> dict[Cell, int]:
    """The steps from `start` to every cell that it can reach, nearest first."""
    steps = {start: 0}
    queue = [start]
    for cell in queue:
        for neighbour in exits(cell):
            if neighbour not in steps:
                steps[neighbour] = steps[cell] + 1
                queue.append(neighbour)
    return steps


# Finding the rows of a grid in a text that a person has typed, saved or pasted. Titles, comments, a
# chat's fences, a mail's quoting and the indent are taken off. What could be a row is never
# dropped: it stays in the grid, where the game's reader takes it or names its line.
_FENCE = re.compile(r"(```|~~~(?=[a-z]))[\w`]*")
_QUOTE = re.compile(r" {0,8}>( ?>){0,8}")
# Two different letters or digits side by side make a word, unless both mark things on a board.
_WORD = re.compile(r"(?![oOxXABEGPS]{2})([^\W_])(?!\1)[^\W_]")
_OTHER_FORMATS = {"{\\rtf": "RTF", "%pdf": "PDF", "<?xml": "XML", "<!doc": "HTML", "<html": "HTML"}


def plain_lines(lines: Lines) -> Lines:
    """The lines without what a chat or a mail has added. Raises BadLine for another format."""
    start = next((line.lstrip().lower() for _number, line in lines if line.strip()), "")
    for sign, name in _OTHER_FORMATS.items():
        if start.startswith(sign):
            raise BadLine(1, _("this is {format}: save it as plain text", format=name))
    quotes = {number: found[0] for number, line in lines if (found := _QUOTE.match(line))}
    if len(quotes) > 1:
        rests = {n: line[len(quotes[n]) :] for n, line in lines if n in quotes}
        gap = all(rest[:1] in ("", " ") for rest in rests.values())
        lines = [(n, rests[n][gap:] if n in rests else line) for n, line in lines]
    return [(number, line) for number, line in lines if not _FENCE.fullmatch(line.strip())]


def has_word(text: str) -> bool:
    return bool(_WORD.search(text))


def find_grid(lines: Lines) -> Lines:
    """The rows, without their indent. A blank line between two of them is kept, as it is."""
    lines = [(n, line.partition(";")[0]) for n, line in lines if line.lstrip()[:1] != ";"]
    rows = [line.rstrip() for _number, line in lines if line.strip() and not _is_title(line)]
    if not rows:
        return []
    margin = _margin(rows)
    lines = [(number, _without_margin(line, margin)) for number, line in lines]
    rows = [_without_margin(row, margin) for row in rows]
    width = max(len(row) for row in [r for r in rows if "\t" not in r] or rows)
    lines = [(number, _without_remark(line, width)) for number, line in lines]
    drawn = [index for index, (_number, line) in enumerate(lines) if _may_be_row(line, width)]
    grid = lines[drawn[0] : drawn[-1] + 1]
    if any("\t" in row.rstrip() for _number, row in grid):
        # The indent that the rows share shows only once their tabs are spaces.
        return find_grid(_without_tabs(grid, width))
    for count, (number, row) in enumerate((each for each in grid if each[1].strip()), 1):
        if max(count, len(row.rstrip())) > MAX_SIDE:
            raise too_large(number)
    return grid


def without_blank_lines(grid: Lines, may_be_row: bool) -> Lines:
    """The grid without its blank lines. As many spaces as the grid is wide are a row.

    Where a blank line `may_be_row` that has lost its spaces, it goes only if each row has one.
    """
    width = max(len(row.rstrip()) for _number, row in grid)
    blanks = {n for n, row in grid if not row.strip() and row.count(" ") < width}
    is_double_spaced = all(a in blanks or b in blanks for (a, _x), (b, _y) in pairwise(grid))
    if blanks and may_be_row and not is_double_spaced:
        raise BadLine(min(blanks), _("this blank line could be a row: fill it, or delete it"))
    return [(number, row) for number, row in grid if number not in blanks]


def check_size(grid: Lines) -> None:
    for index, (number, row) in enumerate(grid):
        if index == MAX_SIDE or len(row) > MAX_SIDE:
            raise too_large(number)


def too_large(number: int) -> BadLine:
    return BadLine(number, _("larger than the limit of {side}x{side} cells", side=MAX_SIDE))


def indent_of(row: str) -> str:
    return row[: len(row) - len(row.lstrip())]


def _margin(rows: list[str]) -> str:
    """The indent that all the rows have. Any kind of space counts as a plain one."""
    indents = [_plain_spaces(indent_of(row)) for row in rows]
    shortest = min(indents, key=len)
    if not all(indent.startswith(shortest) for indent in indents):
        return ""
    return shortest


def _without_margin(line: str, margin: str) -> str:
    has_it = _plain_spaces(line[: len(margin)]) == margin
    return line[len(margin) :] if has_it else line


def _plain_spaces(text: str) -> str:
    return re.sub(r"[^\S\t]", " ", text)


def _is_title(line: str) -> bool:
    return has_word(line) or line.strip("#/ \t").isdecimal()


def _may_be_row(line: str, width: int) -> bool:
    """Whether a line is a row, or is too like one to be passed over as a title."""
    if not line.strip():
        return line.count(" ") >= width
    text = line.strip()
    signs = sum(char in "#%.~:" for char in text)
    starts_as_row = set(text[:4]) <= set("#%.~:") and text[-1] != text[0]
    return not _is_title(line) or starts_as_row or (len(text) == width and signs > 1)


def _without_remark(line: str, width: int) -> str:
    row = line[:width]
    rest = line[width:]
    if rest[:1].isspace() and has_word(rest) and not has_word(row):
        return row
    return line


def _without_tabs(grid: Lines, width: int) -> Lines:
    """The grid with its tabs expanded, if one size of tab alone makes the rows line up."""
    tabbed = {number: row.rstrip() for number, row in grid if "\t" in row.rstrip()}
    sizes = (tuple(row.expandtabs(size) for row in tabbed.values()) for size in (2, 3, 4, 8))
    readings = {rows for rows in sizes if all(len(row) == width for row in rows)}
    if len(readings) != 1:
        raise BadLine(min(tabbed), _("cannot tell how wide these tabs are: use spaces"))
    expanded = dict(zip(tabbed, readings.pop(), strict=True))
    return [(number, expanded.get(number, row)) for number, row in grid]
