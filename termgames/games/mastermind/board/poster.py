"""Mastermind's picture in the menu."""

from termgames.drawing.canvas import Canvas
from termgames.engine.rng import Rng
from termgames.games.mastermind.board.layout import Board
from termgames.games.mastermind.board.pegs import TINY, draw_code
from termgames.games.mastermind.codes import Shape, Turn, answer
from termgames.games.mastermind.options import MastermindOptions, ShapeOptions


def draw_poster(canvas: Canvas, options: ShapeOptions, whole: bool) -> None:
    _draw(canvas, _playable_shape(options))


def draw_ladder(canvas: Canvas, options: MastermindOptions, whole: bool) -> None:
    _draw(canvas, Shape(3, 6, False))


def draw_answering(canvas: Canvas, options: ShapeOptions, whole: bool) -> None:
    _draw(canvas, _playable_shape(options), shows_secret=True)


def _playable_shape(options: ShapeOptions) -> Shape:
    return Shape(options.pegs, options.colors, options.repeats or options.pegs > options.colors)


def _draw(canvas: Canvas, shape: Shape, shows_secret: bool = False) -> None:
    rng, rows = Rng(5), 2 if canvas.height < 12 else 3 if canvas.height < 30 else 5
    secret = shape.draw_secret(rng)
    board = Board(canvas, shape.pegs, rows, rows)
    if board.note_at > canvas.width:  # Then there is space for the pegs alone.
        row = canvas.middle(4 * shape.pegs - 1, 1)
        draw_code(row, 0, 0, secret[: (row.width + 1) // 4], TINY)
        return
    board.place(canvas)
    board.draw_secret(secret if shows_secret else None)
    for slot in range(board.visible):
        guess = shape.draw_secret(rng)
        board.draw_row(slot, slot + 1, Turn(guess, answer(secret, guess)))
