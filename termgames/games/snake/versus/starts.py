"""The field of a match, and where its snakes start."""

from functools import lru_cache

from termgames.engine.grid import DIRECTIONS, Cell, manhattan
from termgames.engine.levels import check_match_size
from termgames.errors import BadInput
from termgames.games.snake.arena import Field, level_field, shared_field
from termgames.games.snake.options import VersusOptions
from termgames.i18n import _

WIDTH, HEIGHT, LENGTH = 28, 18, 8
RUN_UP = 3  # A snake starts with this many free cells ahead of it.
Start = tuple[Cell, str]  # A start is the head's cell and its heading.
# The starts are the same after half a turn, so that none is better.
_STARTS = ((9, 2), "right"), ((18, 15), "left"), ((18, 6), "left"), ((9, 11), "right")


def lay_out(options: VersusOptions) -> tuple[Field, list[Start]]:
    """The field, and a start for each seat. Raises BadInput if the snakes do not fit."""
    seats = options.players + options.rivals
    if isinstance(options.level, str):
        return shared_field(WIDTH, HEIGHT), list(_STARTS[:seats])
    check_match_size(options.level)
    field, start = level_field(options.level, wraps=False)
    if len(starts := _starts_in(field, start)) < seats:
        raise BadInput(_("this level has no room for {count} snakes", count=seats))
    return field, starts[:seats]


@lru_cache(maxsize=2)
def _starts_in(field: Field, entrance: Cell) -> list[Start]:
    """Straight lanes that do not meet, each as near as can be to a start of the open field."""
    free = set(field.reachable(entrance))
    starts: list[Start] = []
    for (x, y), heading in _STARTS:
        wanted = x * field.width // WIDTH, y * field.height // HEIGHT
        nearest = sorted(free, key=lambda cell: (manhattan(cell, wanted), cell))
        choices = ((cell, way) for cell in nearest for way in (heading, *DIRECTIONS))
        if start := next((each for each in choices if free.issuperset(_lane(each))), None):
            starts.append(start)
            free -= set(_lane(start))
    return starts


def _lane(start: Start) -> list[Cell]:
    (x, y), (across, down) = start[0], DIRECTIONS[start[1]]
    return [(x + across * step, y + down * step) for step in range(1 - LENGTH, 1 + RUN_UP)]
