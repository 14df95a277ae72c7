"""Snake's picture in the menu and in the picker."""

from termgames.drawing.camera import draw_still
from termgames.drawing.canvas import Canvas
from termgames.drawing.sprite import Sprite
from termgames.engine.grid import Cell
from termgames.games.snake.arena import Arena
from termgames.games.snake.art import scenery, skins, sprites
from termgames.games.snake.body import Snake
from termgames.games.snake.options import SnakeOptions
from termgames.games.snake.puzzle import view
from termgames.games.snake.puzzle.board import Puzzle
from termgames.games.snake.realtime.start import level_arena

_SNAKES = {
    "fixed": Snake(8, 4, 2244422332442),
    "classic": Snake(9, 4, 111133333224444223332442),
    "practice": Snake(8, 4, 224422),
    "versus": Snake(6, 2, 3322222),
}
_RIVAL = Snake(7, 6, 4411111)
_BLOCKS = (1, 6), (10, 1), (6, 6)


def draw_poster(canvas: Canvas, options: SnakeOptions, whole: bool) -> None:
    if isinstance(options.puzzle, dict):
        puzzle = Puzzle.of(options.puzzle)
        arena, snake = puzzle.arena(), puzzle.start.snake
        pieces = [*view.pieces(puzzle, puzzle.start)]
    elif isinstance(options.level, dict):
        arena, head = level_arena(options.level, options.wrap)
        snake = Snake(*head)
        pieces = [*skins.body(snake, [head])]
    else:
        arena, snake = Arena(13, 8, wraps=options.wrap), _SNAKES[options.mode]
        pieces = [*_props(options.mode), *skins.body(snake, snake.cells())]
    draw_still(canvas, scenery.camera(arena), scenery.ground(arena), pieces, snake.head)


def _props(mode: str) -> list[tuple[Cell, Sprite]]:
    if mode == "versus":
        return [((6, 4), sprites.FOOD), *skins.body(_RIVAL, _RIVAL.cells(), skin=skins.SEATS[1])]
    blocks = _BLOCKS if mode == "fixed" else ()
    return [((11, 4), sprites.FOOD), *((cell, sprites.BLOCK) for cell in blocks)]
