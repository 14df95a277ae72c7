"""Mastermind's code."""

from typing import Any

from termgames.engine.kit import Kit
from termgames.engine.view import View
from termgames.games.mastermind import line_mode
from termgames.games.mastermind.answering.rules import Answering
from termgames.games.mastermind.answering.view import AnsweringView
from termgames.games.mastermind.board.poster import draw_poster
from termgames.games.mastermind.bot import new_link
from termgames.games.mastermind.coach import review
from termgames.games.mastermind.codes import shape_of
from termgames.games.mastermind.duel.rival import DuelRival
from termgames.games.mastermind.duel.rules import Duel
from termgames.games.mastermind.duel.view import DuelView
from termgames.games.mastermind.options import MastermindOptions
from termgames.games.mastermind.rules import AnyMastermind, new_game
from termgames.games.mastermind.solo.view import GuessingView
from termgames.games.mastermind.solver import command
from termgames.games.mastermind.solver.optimal import require_feasible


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
    tools={"solve": command.run},
)
