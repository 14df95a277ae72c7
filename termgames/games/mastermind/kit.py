"""Mastermind's code."""

from typing import Any

from termgames.engine.kit import Kit
from termgames.engine.view import View
from termgames.games.mastermind import line_mode, review, solve_command
from termgames.games.mastermind.answering_view import AnsweringView
from termgames.games.mastermind.bot import new_link
from termgames.games.mastermind.codes import shape_of
from termgames.games.mastermind.duel_view import DuelView
from termgames.games.mastermind.guessing_view import GuessingView
from termgames.games.mastermind.optimal import require_feasible
from termgames.games.mastermind.options import MastermindOptions
from termgames.games.mastermind.poster import draw_poster
from termgames.games.mastermind.rival import DuelRival
from termgames.games.mastermind.rules import AnyMastermind, new_game
from termgames.games.mastermind.rules.answering import Answering
from termgames.games.mastermind.rules.duel import Duel


def _check(options: MastermindOptions) -> None:
    shape = shape_of(options)
    if options.strategy == "optimal":
        require_feasible(shape)


def _new_view(game: AnyMastermind, options: MastermindOptions) -> View[Any]:
    if isinstance(game, Duel):
        return DuelView(game)
    if isinstance(game, Answering):
        return AnsweringView(game, options.strategy)
    return GuessingView(game)


KIT: Kit[MastermindOptions, Any] = Kit(
    MastermindOptions,
    new_game,
    _new_view,
    _check,
    draw_poster,
    bot_link=new_link,
    rival=DuelRival,
    review=review.paragraphs,
    skill=review.skill,
    line_mode=line_mode.play,
    tools={"solve": solve_command.run},
)
