"""What the parsers of levels and maps share."""

from typing import TypedDict

from termgames.files import BadLine, Lines
from termgames.i18n import _
from termgames.options import MAX_SIDE


class Board(TypedDict):
    name: str
    note: str
    rows: list[str]


def check_size(grid: Lines) -> None:
    for index, (number, row) in enumerate(grid):
        if index == MAX_SIDE or len(row) > MAX_SIDE:
            raise BadLine(number, _("larger than the limit of {side}x{side} cells", side=MAX_SIDE))
