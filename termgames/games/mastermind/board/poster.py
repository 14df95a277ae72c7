"""Mastermind's picture in the menu."""

from termgames.drawing.canvas import Canvas
from termgames.engine.rng import Rng
from termgames.games.mastermind.board.layout import Board
from termgames.games.mastermind.board.pegs import TINY, draw_code
from termgames.games.mastermind.codes import Shape, Turn, answer
from termgames.games.mastermind.ladder.rules import RUNGS
from termgames.games.mastermind.options import MastermindOptions


def draw_poster(canvas: Canvas, options: MastermindOptions, whole: bool) -> None:
    shape = Shape(options.pegs, options.colors, options.repeats or options.pegs > options.colors)
    shape = RUNGS[1][0] if options.opponent == "ladder" else shape
    rng, rows = Rng(5), 2 if canvas.height < 12 else 3 if canvas.height < 30 else 5
    secret = shape.draw_secret(rng)
    board = Board(canvas, shape.pegs, rows, rows)
    if board.note_at > canvas.width:  # then there is room for the pegs alone
        row = canvas.middle(4 * shape.pegs - 1, 1)
        draw_code(row, 0, 0, secret[: (row.width + 1) // 4], TINY)
        return
    board.place(canvas)
    board.draw_secret(secret if options.opponent == "computer" else None)
    for slot in range(board.visible):
        guess = shape.draw_secret(rng)
        board.draw_row(slot, slot + 1, Turn(guess, answer(secret, guess)))
