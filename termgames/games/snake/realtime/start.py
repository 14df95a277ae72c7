"""From the options to the field and the snake that a round starts with."""

from termgames.engine.levels import Level
from termgames.engine.options import Size
from termgames.engine.work import Work
from termgames.errors import BadInput
from termgames.games.snake.arena import Field, level_field, shared_field
from termgames.games.snake.encoding import Snake
from termgames.games.snake.options import USUAL_LENGTH, BoardOptions
from termgames.i18n import _


def lay_out(options: BoardOptions) -> tuple[Field, Snake]:
    """The field and the snake that a round starts with.

    Raises BadInput if the snake does not fit.
    """
    length, level = length_of(options), options.level
    field, snake = _open_board(options) if isinstance(level, str) else _level(level, options)
    space = len(field.reachable(snake.head)) if field.walls else field.floor_size
    if space == 1 and not isinstance(level, str):
        raise BadInput(_("the snake is walled in where it starts"))
    if length >= space:
        message = _("--length {length} leaves no room for food: the snake can reach {space} cells")
        raise BadInput(message.format(length=length, space=space))
    return field, snake


def preparing(options: BoardOptions, seed: int) -> Work[None]:
    level = options.level
    field = (
        _open_board(options)[0] if isinstance(level, str) else level_field(level, options.wrap)[0]
    )
    yield from field.preparing()


def length_of(options: BoardOptions) -> int:
    """The snake's length. The usual one gives way to a level that has no space for it."""
    if isinstance(options.level, str) or options.length != USUAL_LENGTH:
        return options.length
    field, start = level_field(options.level, options.wrap)
    space = len(field.reachable(start))
    return USUAL_LENGTH if space > USUAL_LENGTH else max(1, space // 3)


def _open_board(options: BoardOptions) -> tuple[Field, Snake]:
    length, (width, height) = options.length, Size.sides(options.size)
    if length > width:
        message = _("a snake of --length {length} is wider than a board of --size {size}")
        raise BadInput(message.format(length=length, size=options.size))
    head = length - 1 + (width - length) // 5, height // 2
    return shared_field(width, height, frozenset(), options.wrap), Snake.straight(head, length)


def _level(level: Level, options: BoardOptions) -> tuple[Field, Snake]:
    field, start = level_field(level, options.wrap)
    (x, y), length = start, length_of(options)
    fits = all(field.is_floor((x - back, y)) for back in range(length))
    # A snake that does not fit starts as a head alone, and comes out of the start cell.
    return field, Snake.straight(start, length if fits else 1)
