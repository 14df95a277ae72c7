"""Snake's code."""

from typing import Any

from termgames.engine.kit import Kit
from termgames.engine.view import View
from termgames.errors import BadInput
from termgames.games.snake import bot, plain
from termgames.games.snake.art.poster import draw_poster
from termgames.games.snake.options import SnakeOptions
from termgames.games.snake.puzzle import solve_command
from termgames.games.snake.puzzle.rules import par_of
from termgames.games.snake.puzzle.view import PuzzleView
from termgames.games.snake.realtime.rules import SnakeGame
from termgames.games.snake.realtime.start import lay_out
from termgames.games.snake.realtime.view import SnakeView
from termgames.games.snake.rules import AnySnakeGame, new_game
from termgames.games.snake.versus.rival import SnakeRival
from termgames.games.snake.versus.rules import SnakeMatch
from termgames.games.snake.versus.view import SnakeMatchView
from termgames.i18n import _


def _check(options: SnakeOptions) -> None:
    if options.mode != "puzzle":
        lay_out(options)
    elif isinstance(options.puzzle, dict):
        par_of(options.puzzle)
    else:
        raise BadInput(_("the name of a puzzle, or a file, is required"))


def _new_view(game: AnySnakeGame, options: SnakeOptions) -> View[Any]:
    if isinstance(game, SnakeMatch):
        return SnakeMatchView(game)
    if isinstance(game, SnakeGame):
        return SnakeView(game, options)
    assert isinstance(options.puzzle, dict)
    return PuzzleView(game, options.puzzle, options.inspect)


KIT = Kit(
    SnakeOptions,
    new_game,
    _new_view,
    _check,
    draw_poster,
    bot_link=bot.new_link,
    rival=SnakeRival,
    line_mode=plain.play,
    tools={"solve": solve_command.run},
)
