"""How a puzzle looks, in play and in the menu."""

from collections.abc import Iterator

from termgames.drawing.camera import draw_still
from termgames.drawing.canvas import Canvas
from termgames.drawing.sprite import Sprite
from termgames.engine.grid import Cell
from termgames.games.snake.art import scenery, skins, sprites
from termgames.games.snake.options import PuzzleOptions
from termgames.games.snake.puzzle.board import Position, Puzzle


def pieces(puzzle: Puzzle, position: Position) -> Iterator[tuple[Cell, Sprite]]:
    yield from ((cell, sprites.BLOCK) for cell in position.blocks)
    yield from ((cell, sprites.FOOD) for cell in position.fruit)
    yield from skins.body(position.snake, position.snake.cells())
    bare = puzzle.bare_rings(position)
    yield from (
        (cell, sprites.RING if cell in bare else sprites.COVERED_RING) for cell in puzzle.rings
    )


def draw_poster(canvas: Canvas, options: PuzzleOptions, whole: bool) -> None:
    if isinstance(options.puzzle, dict):
        puzzle = Puzzle.of(options.puzzle)
        field, start = puzzle.field(), puzzle.start
        camera, ground = scenery.camera(field), scenery.ground(field)
        draw_still(canvas, camera, ground, pieces(puzzle, start), start.snake.head)
