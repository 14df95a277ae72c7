"""From the options to the arena and the snake that a round starts with."""

from termgames.engine.levels import Level
from termgames.engine.options import Size
from termgames.errors import BadInput
from termgames.games.snake.arena import Arena, level_arena, shared_arena
from termgames.games.snake.encoding import Snake
from termgames.games.snake.options import SnakeOptions
from termgames.i18n import _


def lay_out(options: SnakeOptions) -> tuple[Arena, Snake]:
    """The arena and the snake that a round starts with.

    Raises BadInput if the snake does not fit.
    """
    length = options.length
    level = options.level
    arena, snake = _open_board(options) if isinstance(level, str) else _level(level, options)
    room = len(arena.reachable(snake.head)) if arena.walls else arena.floor_size
    if length >= room:
        message = _("--length {length} leaves no room for food: the snake can reach {room} cells")
        raise BadInput(message.format(length=length, room=room))
    return arena, snake


def _open_board(options: SnakeOptions) -> tuple[Arena, Snake]:
    length, (width, height) = options.length, Size.sides(options.size)
    if length > width:
        message = _("a snake of --length {length} is wider than a board of --size {size}")
        raise BadInput(message.format(length=length, size=options.size))
    head = length - 1 + (width - length) // 5, height // 2
    return shared_arena(width, height, frozenset(), options.wrap), Snake.straight(head, length)


def _level(level: Level, options: SnakeOptions) -> tuple[Arena, Snake]:
    arena, start = level_arena(level, options.wrap)
    x, y = start
    fits = all(arena.is_floor((x - back, y)) for back in range(options.length))
    # A snake that does not fit starts as a head alone, and comes out of the start cell.
    return arena, Snake.straight(start, options.length if fits else 1)
