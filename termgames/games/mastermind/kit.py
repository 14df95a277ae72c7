"""Mastermind's code."""

from termgames.engine.kit import Kit
from termgames.errors import BadInput
from termgames.games.mastermind import line_mode, review, solve_command
from termgames.games.mastermind.answering_view import AnsweringView
from termgames.games.mastermind.bot import MastermindLink
from termgames.games.mastermind.codes import shape_of
from termgames.games.mastermind.guessing_view import GuessingView
from termgames.games.mastermind.optimal import is_feasible
from termgames.games.mastermind.options import MastermindOptions
from termgames.games.mastermind.poster import draw_poster
from termgames.games.mastermind.rules import Answering, Guessing, new_game
from termgames.i18n import _


def _check(options: MastermindOptions) -> None:
    if not is_feasible(shape_of(options)) and options.strategy == "optimal":
        raise BadInput(_("this board is too large for --strategy optimal"))


def _new_view(
    game: Guessing | Answering, options: MastermindOptions
) -> GuessingView | AnsweringView:
    return (
        AnsweringView(game, options.strategy) if isinstance(game, Answering) else GuessingView(game)
    )


KIT: Kit[MastermindOptions, Guessing | Answering] = Kit(
    MastermindOptions,
    new_game,
    _new_view,
    _check,
    draw_poster,
    bot_link=MastermindLink,
    review=review.paragraphs,
    skill=review.skill,
    line_mode=line_mode.play,
    tools={"solve": solve_command.run},
)
