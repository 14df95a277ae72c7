"""The pictures of Snake's real-time modes, for the menu and the picker."""

from termgames.drawing.camera import draw_still
from termgames.drawing.canvas import Canvas
from termgames.drawing.sprite import Sprite
from termgames.engine.grid import Cell
from termgames.engine.levels import Level
from termgames.games.snake.arena import Field, level_field
from termgames.games.snake.art import scenery, skins, sprites
from termgames.games.snake.encoding import Snake
from termgames.games.snake.options import BoardOptions, VersusOptions

_FOOD = (11, 4), sprites.FOOD


def draw_stages(canvas: Canvas, options: BoardOptions, whole: bool) -> None:
    blocks = [(cell, sprites.BLOCK) for cell in [(1, 6), (10, 1), (6, 6)]]
    _draw(canvas, options.level, options.wrap, Snake(8, 4, 2244422332442), [_FOOD, *blocks])


def draw_classic(canvas: Canvas, options: BoardOptions, whole: bool) -> None:
    _draw(canvas, options.level, options.wrap, Snake(9, 4, 111133333224444223332442), [_FOOD])


def draw_practice(canvas: Canvas, options: BoardOptions, whole: bool) -> None:
    _draw(canvas, options.level, options.wrap, Snake(8, 4, 224422), [_FOOD])


def draw_versus(canvas: Canvas, options: VersusOptions, whole: bool) -> None:
    rival = Snake(7, 6, 4411111)
    pieces = [((6, 4), sprites.FOOD), *skins.body(rival, rival.cells(), skin=skins.SEATS[1])]
    _draw(canvas, options.level, False, Snake(6, 2, 3322222), pieces)


def _draw(
    canvas: Canvas, level: Level | str, wraps: bool, snake: Snake, pieces: list[tuple[Cell, Sprite]]
) -> None:
    """Draw the chosen level, or else this snake and these pieces on an open field."""
    if isinstance(level, dict):
        field, head = level_field(level, wraps)
        snake, pieces = Snake(*head), []
    else:
        field = Field(13, 8, wraps=wraps)
    pieces = [*pieces, *skins.body(snake, snake.cells())]
    draw_still(canvas, scenery.camera(field), scenery.ground(field), pieces, snake.head)
