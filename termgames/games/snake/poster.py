"""Snake's picture in the menu and in the picker."""

from termgames.drawing.camera import draw_still
from termgames.drawing.canvas import Canvas
from termgames.games.snake import puzzle_view, scenery, sprites
from termgames.games.snake.arena import Arena
from termgames.games.snake.body import Snake
from termgames.games.snake.match_view import SKINS
from termgames.games.snake.options import SnakeOptions
from termgames.games.snake.puzzle import Puzzle
from termgames.games.snake.start import level_arena

_SNAKES = {
    "fixed": Snake(8, 4, 2244422332442),
    "classic": Snake(9, 4, 111133333224444223332442),
    "practice": Snake(8, 4, 224422),
    "versus": Snake(6, 2, 3322222),
}
_BLOCKS = {"fixed": [(1, 6), (10, 1), (6, 6)]}


def draw_poster(canvas: Canvas, options: SnakeOptions, whole: bool) -> None:
    if isinstance(options.puzzle, dict):
        puzzle = Puzzle.of(options.puzzle)
        arena, snake = Arena(puzzle.width, puzzle.height, puzzle.walls), puzzle.start.snake
        size, ground = (arena.width + 2, arena.height + 2), scenery.ground(arena)
        draw_still(
            canvas, (-1, -1), size, ground, puzzle_view.pieces(puzzle, puzzle.start), snake.head
        )
        return
    if isinstance(options.level, str):
        arena, snake = Arena(13, 8, wraps=options.wrap), _SNAKES[options.mode]
        pieces = [
            ((11, 4), sprites.FOOD),
            *((c, sprites.BLOCK) for c in _BLOCKS.get(options.mode, ())),
        ]
        if options.mode == "versus":
            rival = Snake(7, 6, 4411111)
            pieces = [((6, 4), sprites.FOOD), *sprites.body(rival, rival.cells(), skin=SKINS[1])]
    else:
        arena, head = level_arena(options.level, options.wrap)
        snake, pieces = Snake(*head), []
    pieces += sprites.body(snake, snake.cells())
    size = arena.width + 2, arena.height + 2
    draw_still(canvas, (-1, -1), size, scenery.ground(arena), pieces, snake.head)
