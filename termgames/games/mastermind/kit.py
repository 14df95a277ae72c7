"""Mastermind's code."""

from termgames.engine.kit import Kit
from termgames.games.mastermind import line_mode, solve_command
from termgames.games.mastermind.answering_view import AnsweringView
from termgames.games.mastermind.bot import MastermindLink
from termgames.games.mastermind.codes import shape_of
from termgames.games.mastermind.guessing_view import GuessingView
from termgames.games.mastermind.options import MastermindOptions
from termgames.games.mastermind.poster import draw_poster
from termgames.games.mastermind.rules import Answering, Guessing, new_game


def _new_view(game: Guessing | Answering, _: MastermindOptions) -> GuessingView | AnsweringView:
    return AnsweringView(game) if isinstance(game, Answering) else GuessingView(game)


KIT = Kit(
    MastermindOptions,
    new_game,
    _new_view,
    shape_of,
    draw_poster,
    bot_link=MastermindLink,
    line_mode=line_mode.play,
    tools={"solve": solve_command.run},
)
