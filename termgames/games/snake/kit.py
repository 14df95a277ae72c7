"""Snake's code."""

from termgames.engine.kit import Kit
from termgames.games.snake import plain
from termgames.games.snake.options import SnakeOptions
from termgames.games.snake.poster import draw_poster
from termgames.games.snake.rules import new_game
from termgames.games.snake.start import lay_out
from termgames.games.snake.view import SnakeView

KIT = Kit(SnakeOptions, new_game, SnakeView, lay_out, draw_poster, line_mode=plain.play)
